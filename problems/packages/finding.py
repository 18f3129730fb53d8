"""Find the packages in a folder, a zip or a single file, and the format of each."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Literal
from zipfile import ZipFile, is_zipfile

from problems.packages.folders import Folder, folder_in_zip, folder_on_disk
from problems.packages.fps.reader import FPS
from problems.packages.humaneval import HUMANEVAL
from problems.packages.hydro.reader import HYDRO, problem_id
from problems.packages.icpc.reader import ICPC
from problems.packages.listing import file_at, list_zip, printable
from problems.packages.pairing import half_of
from problems.packages.plain.layout import has_statement, is_plain
from problems.packages.plain.reader import read_plain
from problems.packages.polygon.reader import POLYGON
from problems.packages.qingdaou import QINGDAOU, display_id
from problems.packages.schema import Collection, Format, Package, Report
from problems.packages.single_files import start_of, unpacked
from problems.packages.testlib import HEADER, with_testlib
from problems.packages.tree import READ_ERRORS, File, PackageError, Tree

FORMATS = [HYDRO, ICPC, POLYGON, QINGDAOU]  # the first that recognises a folder reads it
COLLECTIONS: list[Collection] = [FPS, HUMANEVAL]
OWN_NAMES = {HYDRO: problem_id, QINGDAOU: display_id}  # their exports only number the folders
MAX_SEARCH_DEPTH = 4
MAX_PROBLEMS_IN_A_FILE = 10_000
ARCHIVE_SUFFIXES = (".zip", ".kpp")
POLYGON_REVISION = re.compile(r"-\d+\$(?:linux|windows)(?=\.zip\Z)")
NOTHING_FOUND = (
    "No problem package was found: no problem.yaml, problem.xml or problem.json, no file of problems such as FPS, "
    "and no tests such as 1.in with 1.out. Zips within a zip are not opened."
)

Reader = Callable[[Report], Package]
Taken = dict[Folder, Literal["is a package", "holds packages"]]


@dataclass(frozen=True)
class Found:
    name: str  # of the package's folder, of the zip where the package is all of it, or of an entry in a file
    location: str
    read: Reader  # may raise PackageError; works only until the next package is asked for


def find_packages(path: Path, upload_name: str | None = None) -> Iterator[Found]:
    """What cannot be opened, or holds no package, is given as one package whose `read` says so."""
    return _find(path, upload_name, None)


def _find(path: Path, upload_name: str | None, testlib: File | None) -> Iterator[Found]:
    location = printable(upload_name or path.absolute())
    failure = PackageError(NOTHING_FOUND)
    try:
        path = path.resolve()
        location = printable(upload_name or path)
        found = None
        for found in _search(folder_on_disk(path), testlib) if path.is_dir() else _in_file(path, location, testlib):
            yield found
        if found:
            return
    except PackageError as error:
        failure = error
    except (*READ_ERRORS, RuntimeError, ValueError) as error:
        failure = PackageError(f"This cannot be read as a folder or a zip ({error}).")
    yield _failed(location, failure)


def _failed(location: str, failure: PackageError) -> Found:
    def fail(_report: Report) -> Package:
        raise failure

    return Found(PurePosixPath(location).name, location, fail)


def _in_file(path: Path, location: str, testlib: File | None) -> Iterator[Found]:
    if path.exists() and not path.is_file():
        raise PackageError("This is neither a folder nor a file.")
    file = file_at(path, PurePosixPath(location).name)
    if not is_zipfile(path) and (collection := _collection_of(file)):
        yield from _in_collection(collection, file, location, testlib)
        return
    location = POLYGON_REVISION.sub("", location)  # the next revision is the same problem
    with ZipFile(path) as archive:
        yield from _search(folder_in_zip(PurePosixPath(location).stem, location, list_zip(archive)), testlib)


def _search(top: Folder, testlib: File | None) -> Iterator[Found]:
    taken: Taken = {}
    found = None
    for found in _in_folder(top, 0, testlib, taken):
        yield found
    yield from _plain_in(top, 0, testlib, taken, is_alone=found is None)


def _in_folder(folder: Folder, depth: int, testlib: File | None, taken: Taken) -> Iterator[Found]:
    testlib = folder.files.get(HEADER, testlib)
    if package_format := _format_of(folder):
        taken[folder] = "is a package"
        yield Found(*_name_and_location(folder, package_format), _reader(folder, package_format.read, testlib))
        return
    for child in folder.folders if depth < MAX_SEARCH_DEPTH else ():
        yield from _in_folder(child, depth + 1, testlib, taken)
        if child in taken:
            taken[folder] = "holds packages"
    for name, file in folder.files.items():
        if folder.path and depth == 0 and name.lower().endswith(ARCHIVE_SUFFIXES):
            yield from _find(folder.path / name, None, testlib)
        elif not half_of(name) and (collection := _collection_of(file)):
            yield from _in_collection(collection, file, f"{folder.location}/{name}", testlib)


def _plain_in(folder: Folder, depth: int, testlib: File | None, taken: Taken, is_alone: bool) -> Iterator[Found]:
    """Beside real packages, loose tests are mostly left-overs. There they count only with a statement."""
    if taken.get(folder) == "is a package" or depth > MAX_SEARCH_DEPTH:
        return
    testlib = folder.files.get(HEADER, testlib)
    is_wanted = is_alone or depth == 0 or has_statement(folder)
    if is_wanted and folder not in taken and is_plain(folder):
        yield Found(folder.name, folder.location, _reader(folder, read_plain, testlib))
        return
    for child in folder.folders:
        yield from _plain_in(child, depth + 1, testlib, taken, is_alone)


def _format_of(folder: Folder) -> Format | None:
    names = folder.names
    if (file := folder.files.get("problem.xml")) and _collection_of(file):
        names.remove("problem.xml")  # HUSTOJ gives its FPS file the name that Polygon uses
    return next((candidate for candidate in FORMATS if candidate.recognises(names)), None)


def _name_and_location(folder: Folder, package_format: Format) -> tuple[str, str]:
    if folder.path or not folder.name.isdecimal() or package_format not in OWN_NAMES:
        return folder.name, folder.location
    own = ""
    with suppress(PackageError):  # reading will report it
        own = OWN_NAMES[package_format](folder.tree())[:100]
    archive = PurePosixPath(folder.location).parent.stem
    # The next export may give the same number to another problem.
    return _telling(own, f"{archive}-{own if own.isdecimal() else folder.name}"), f"{folder.location}#{own}"


def _telling(name: str, otherwise: str) -> str:
    """A slug keeps only Latin letters and digits, and of some names that leaves nothing to know them by."""
    return name if re.search("[A-Za-z]", name) else otherwise


def _reader(folder: Folder, read: Callable[[Tree, Report], Package], testlib: File | None) -> Reader:
    return partial(_completed, lambda report: read(folder.tree(), report), testlib)


def _completed(read: Reader, testlib: File | None, report: Report) -> Package:
    return with_testlib(read(report), testlib, report)


def _collection_of(file: File) -> Collection | None:
    with suppress(PackageError):
        start = start_of(file)
        return next((candidate for candidate in COLLECTIONS if candidate.recognises(start)), None)
    return None


def _in_collection(collection: Collection, file: File, location: str, testlib: File | None) -> Iterator[Found]:
    stem = PurePosixPath(location).name.partition(".")[0]
    number = 0
    try:
        for number, entry in enumerate(collection.entries(unpacked(file)), 1):
            if number > MAX_PROBLEMS_IN_A_FILE:
                raise PackageError(f"{file.path}: holds more than {MAX_PROBLEMS_IN_A_FILE:,} problems. Split it.")
            name = _telling(entry.name, f"{stem}-{number}")
            yield Found(name, f"{location}/{entry.name}", partial(_completed, entry.read, testlib))
        if not number:
            raise PackageError(f"{file.path}: holds no problems.")
    except PackageError as error:
        yield _failed(location, error)
