"""Search a folder, a zip or a single file for packages."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Literal
from zipfile import is_zipfile

from problems.packages.folders import Folder, folder_in_zip, folder_on_disk
from problems.packages.formats import Found, collection_of, failed, format_of, in_collection, in_folder
from problems.packages.listing import file_at, printable
from problems.packages.pairing import half_of
from problems.packages.plain.layout import has_statement, is_plain
from problems.packages.testlib import HEADER
from problems.packages.tree import READ_ERRORS, File, PackageError
from problems.packages.zips import Allowance, inner_zip_entries, zip_entries

MAX_SEARCH_DEPTH = 4
ARCHIVE_SUFFIXES = (".zip", ".kpp")
NOTHING_FOUND = (
    "No problem package was found: no problem.yaml, problem.xml or problem.json, no file of problems such as FPS, "
    "and no tests such as 1.in with 1.out. Zips are opened only one within another."
)


def find_packages(path: Path, upload_name: str | None = None) -> Iterator[Found]:
    """What cannot be opened, or holds no package, is given as one package whose `read` says so."""
    return _find(path, upload_name, None)


def _find(path: Path, upload_name: str | None, testlib: File | None) -> Iterator[Found]:
    try:
        path = path.resolve()
    except (OSError, RuntimeError, ValueError):
        path = path.absolute()  # opening it will tell why
    location = printable(upload_name or path)
    found = None
    for found in _or_failure(_at(path, location, testlib), location):
        yield found
    if found is None:
        yield failed(location, PackageError(NOTHING_FOUND))


def _or_failure(packages: Iterator[Found], location: str) -> Iterator[Found]:
    try:
        yield from packages
    except PackageError as error:
        yield failed(location, error)
    except (*READ_ERRORS, RuntimeError, ValueError) as error:
        yield failed(location, PackageError(f"This cannot be read as a folder or a zip ({error})."))


def _at(path: Path, location: str, testlib: File | None) -> Iterator[Found]:
    if path.is_dir():
        yield from _Search(Allowance()).through(folder_on_disk(path), testlib)
        return
    if path.exists() and not path.is_file():
        raise PackageError("This is neither a folder nor a file.")
    file = file_at(path, PurePosixPath(location).name)
    if not is_zipfile(path) and (collection := collection_of(file)):
        yield from in_collection(collection, file, location, testlib)
        return
    with zip_entries(path, allowance := Allowance()) as entries:
        yield from _Search(allowance).through(folder_in_zip(PurePosixPath(location).stem, location, entries), testlib)


@dataclass
class _Search:
    allowance: Allowance | None  # for the zips that it meets. Without one, they stay shut
    is_alone: bool = True  # whether no package that states its format has been found
    taken: dict[Folder, Literal["is a package", "holds packages"]] = field(default_factory=dict)

    def through(self, top: Folder, testlib: File | None) -> Iterator[Found]:
        for found in self._stated(top, 0, testlib):
            self.is_alone = False
            yield found
        yield from self._the_rest(top, 0, testlib)

    def _stated(self, folder: Folder, depth: int, testlib: File | None) -> Iterator[Found]:
        testlib = folder.files.get(HEADER, testlib)
        if package_format := format_of(folder):
            self.taken[folder] = "is a package"
            yield in_folder(package_format, folder, testlib)
            return
        for child in folder.folders if depth < MAX_SEARCH_DEPTH else ():
            yield from self._stated(child, depth + 1, testlib)
            if child in self.taken:
                self.taken[folder] = "holds packages"
        for name, file in folder.files.items():
            if folder.path and depth == 0 and name.lower().endswith(ARCHIVE_SUFFIXES):
                yield from _find(folder.path / name, None, testlib)
            elif not half_of(name) and (collection := collection_of(file)):
                yield from in_collection(collection, file, f"{folder.location}/{name}", testlib)

    def _the_rest(self, folder: Folder, depth: int, testlib: File | None) -> Iterator[Found]:
        """Plain tests, and zips. Beside real packages, loose tests are mostly left-overs, and need a statement."""
        if self.taken.get(folder) == "is a package" or depth > MAX_SEARCH_DEPTH:
            return
        testlib = folder.files.get(HEADER, testlib)
        is_wanted = self.is_alone or (depth == 0 and self.allowance) or has_statement(folder)
        if is_wanted and folder not in self.taken and is_plain(folder):
            yield in_folder(None, folder, testlib)
            return
        for child in folder.folders:
            yield from self._the_rest(child, depth + 1, testlib)
        for name, file in folder.files.items() if depth or not folder.path else ():
            is_unpacked = folder.children.get(PurePosixPath(name).stem) in self.taken
            if self.allowance and name.lower().endswith(ARCHIVE_SUFFIXES) and not is_unpacked:
                location = f"{folder.location}/{name}"
                yield from _or_failure(self._in_zip(file, location, self.allowance, testlib), location)

    def _in_zip(self, file: File, location: str, allowance: Allowance, testlib: File | None) -> Iterator[Found]:
        with inner_zip_entries(file, allowance) as entries:
            top = folder_in_zip(PurePosixPath(location).stem, location, entries)
            yield from _Search(None, self.is_alone).through(top, testlib)
