"""Find the packages in a folder, a zip or a single file, and the format of each."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, is_zipfile

from problems.packages.folders import Folder, folder_in_zip, folder_on_disk
from problems.packages.icpc.reader import ICPC_LEGACY
from problems.packages.listing import file_at, list_zip, printable
from problems.packages.schema import Collection, Format, Package, Report
from problems.packages.single_files import start_of, unpacked
from problems.packages.tree import READ_ERRORS, File, PackageError

FORMATS = [ICPC_LEGACY]
COLLECTIONS: list[Collection] = []
MAX_SEARCH_DEPTH = 4
MAX_PROBLEMS_IN_A_FILE = 10_000
ARCHIVE_SUFFIXES = (".zip", ".kpp")
NOTHING_FOUND = "No problem package was found. Zips within a zip are not opened."


@dataclass(frozen=True)
class Found:
    name: str  # of the package's folder, of the zip where the package is all of it, or of an entry in a file
    location: str
    read: Callable[[Report], Package]  # may raise PackageError; works only until the next package is asked for


def find_packages(path: Path, upload_name: str | None = None) -> Iterator[Found]:
    """What cannot be opened, or holds no package, is given as one package whose `read` says so."""
    location = printable(upload_name or path.absolute())
    failure = PackageError(NOTHING_FOUND)
    try:
        path = path.resolve()
        location = printable(upload_name or path)
        found = None
        for found in _in_folder(folder_on_disk(path), 0) if path.is_dir() else _in_file(path, location):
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


def _in_file(path: Path, location: str) -> Iterator[Found]:
    if path.exists() and not path.is_file():
        raise PackageError("This is neither a folder nor a file.")
    file = file_at(path, PurePosixPath(location).name)
    if not is_zipfile(path) and (collection := _collection_of(file)):
        yield from _in_collection(collection, file, location)
        return
    with ZipFile(path) as archive:
        yield from _in_folder(folder_in_zip(PurePosixPath(location).stem, location, list_zip(archive)), 0)


def _in_folder(folder: Folder, depth: int) -> Iterator[Found]:
    names = folder.names
    if package_format := next((candidate for candidate in FORMATS if candidate.recognises(names)), None):
        yield Found(folder.name, folder.location, partial(_read, package_format, folder))
        return
    for child in folder.folders if depth < MAX_SEARCH_DEPTH else ():
        yield from _in_folder(child, depth + 1)
    for name, file in folder.files.items():
        if folder.path and depth == 0 and name.lower().endswith(ARCHIVE_SUFFIXES):
            yield from find_packages(folder.path / name)
        elif collection := _collection_of(file):
            yield from _in_collection(collection, file, f"{folder.location}/{name}")


def _read(package_format: Format, folder: Folder, report: Report) -> Package:
    return package_format.read(folder.tree(), report)


def _collection_of(file: File) -> Collection | None:
    with suppress(PackageError):
        start = start_of(file)
        return next((candidate for candidate in COLLECTIONS if candidate.recognises(start)), None)
    return None


def _in_collection(collection: Collection, file: File, location: str) -> Iterator[Found]:
    stem = PurePosixPath(location).name.partition(".")[0]
    number = 0
    try:
        for number, entry in enumerate(collection.entries(unpacked(file)), 1):
            if number > MAX_PROBLEMS_IN_A_FILE:
                raise PackageError(f"{file.path}: holds more than {MAX_PROBLEMS_IN_A_FILE:,} problems. Split it.")
            # A slug keeps only Latin letters and digits, and of some names that leaves nothing to know them by.
            name = entry.name if re.search("[A-Za-z]", entry.name) else f"{stem}-{number} {entry.name}"
            yield Found(name, f"{location}/{entry.name}", entry.read)
        if not number:
            raise PackageError(f"{file.path}: holds no problems.")
    except PackageError as error:
        yield _failed(location, error)
