"""The formats that are read, how each is recognised, and what a package that was found is called."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

from problems.packages.folders import Folder
from problems.packages.fps.reader import FPS
from problems.packages.humaneval import HUMANEVAL
from problems.packages.hydro.reader import HYDRO, problem_id
from problems.packages.icpc.reader import ICPC
from problems.packages.plain.reader import read_plain
from problems.packages.polygon.reader import POLYGON
from problems.packages.qingdaou import QINGDAOU, display_id
from problems.packages.schema import Collection, Format, Package, Report
from problems.packages.single_files import start_of, unpacked
from problems.packages.testlib import with_testlib
from problems.packages.tree import File, PackageError

FORMATS = [HYDRO, ICPC, POLYGON, QINGDAOU]  # the first that recognises a folder reads it
COLLECTIONS: list[Collection] = [FPS, HUMANEVAL]
OWN_NAMES = {HYDRO: problem_id, QINGDAOU: display_id}  # their exports only number the folders
MAX_PROBLEMS_IN_A_FILE = 10_000
# The next revision is the same problem. A browser adds the number in brackets to a second download.
POLYGON_REVISION = re.compile(r"-\d++\$(?:linux|windows)(?: ?\(\d+\))?(?=\.zip|/|\Z)")

Reader = Callable[[Report], Package]


@dataclass(frozen=True)
class Found:
    name: str  # of the package's folder, of the zip where the package is all of it, or of an entry in a file
    location: str
    read: Reader  # may raise PackageError; works only until the next package is asked for


def failed(location: str, failure: PackageError) -> Found:
    def fail(_report: Report) -> Package:
        raise failure

    return Found(PurePosixPath(location).name, location, fail)


def format_of(folder: Folder) -> Format | None:
    names = folder.names
    if (file := folder.files.get("problem.xml")) and collection_of(file):
        names.remove("problem.xml")  # HUSTOJ gives its FPS file the name that Polygon uses
    return next((candidate for candidate in FORMATS if candidate.recognises(names)), None)


def collection_of(file: File) -> Collection | None:
    with suppress(PackageError):
        start = start_of(file)
        return next((candidate for candidate in COLLECTIONS if candidate.recognises(start)), None)
    return None


def in_folder(package_format: Format | None, folder: Folder, testlib: File | None) -> Found:
    """With no format, the folder holds plain tests."""
    read = package_format.read if package_format else read_plain
    reader = partial(_completed, lambda report: read(folder.tree(), report), testlib)
    return Found(*_name_and_location(folder, package_format), reader)


def in_collection(collection: Collection, file: File, location: str, testlib: File | None) -> Iterator[Found]:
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
        yield failed(location, error)


def _name_and_location(folder: Folder, package_format: Format | None) -> tuple[str, str]:
    if package_format is POLYGON:
        return POLYGON_REVISION.sub("", folder.name), POLYGON_REVISION.sub("", folder.location)
    if folder.path or not folder.name.isdecimal() or package_format not in OWN_NAMES:
        return folder.name, folder.location
    own = ""
    with suppress(PackageError):  # reading will report it
        own = OWN_NAMES[package_format](folder.tree())[:100]
    archive = PurePosixPath(folder.location).parent.stem
    numbered = f"{archive}-{own if own.isdecimal() else folder.name}".lstrip("-")
    # The next export may give the same number to another problem.
    return _telling(own, numbered), f"{folder.location}#{own}"


def _telling(name: str, otherwise: str) -> str:
    """A slug keeps only Latin letters and digits, and of some names that leaves nothing to know them by."""
    return name if re.search("[A-Za-z]", name) else otherwise


def _completed(read: Reader, testlib: File | None, report: Report) -> Package:
    return with_testlib(read(report), testlib, report)
