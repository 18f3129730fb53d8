"""Find the packages in a folder or a zip, and the format of each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from problems.packages.icpc.reader import ICPC_LEGACY
from problems.packages.listing import is_clutter, list_folder, list_zip, printable
from problems.packages.schema import Format, Package, Report
from problems.packages.tree import READ_ERRORS, File, Link, PackageError, Tree, paths_below

FORMATS = [ICPC_LEGACY]
MAX_SEARCH_DEPTH = 4
ARCHIVE_SUFFIXES = (".zip", ".kpp")
NOTHING_FOUND = "No problem package was found: there is no problem.yaml. Zips within a zip are not opened."


@dataclass(frozen=True)
class Found:
    name: str  # of the package's folder, or of the zip where the package is all of it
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
        for found in _in_folder(path, 0) if path.is_dir() else _in_zip(path, location):
            yield found
        if found:
            return
    except PackageError as error:
        failure = error
    except (*READ_ERRORS, RuntimeError, ValueError) as error:
        failure = PackageError(f"This cannot be read as a folder or a zip ({error}).")

    def fail(_report: Report) -> Package:
        raise failure

    yield Found(PurePosixPath(location).name, location, fail)


def _format_of(names: Iterable[str]) -> Format | None:
    lower_case = {name.lower() for name in names}
    return next((candidate for candidate in FORMATS if candidate.recognises(lower_case)), None)


def _in_folder(folder: Path, depth: int) -> Iterator[Found]:
    children = sorted(child for child in folder.iterdir() if not is_clutter(child.name))
    if package_format := _format_of(child.name for child in children):
        yield Found(printable(folder.name), printable(folder), partial(_read_folder, package_format, folder))
        return
    for child in children:
        if child.is_symlink() or child.name.startswith("."):
            continue
        if child.is_dir() and depth < MAX_SEARCH_DEPTH:
            yield from _in_folder(child, depth + 1)
        elif depth == 0 and child.suffix.lower() in ARCHIVE_SUFFIXES:
            yield from find_packages(child)


def _read_folder(package_format: Format, folder: Path, report: Report) -> Package:
    try:
        entries = list_folder(folder)
    except OSError as error:
        raise PackageError(f"The folder cannot be read ({error}).") from error
    return package_format.read(Tree(entries), report)


def _in_zip(path: Path, location: str) -> Iterator[Found]:
    if path.exists() and not path.is_file():
        raise PackageError("This is neither a folder nor a file.")
    with ZipFile(path) as archive:
        entries = list_zip(archive)
        paths = sorted(entries)
        children = defaultdict(set)
        for parts in (tuple(name.split("/")) for name in paths):
            for depth, part in enumerate(parts[: MAX_SEARCH_DEPTH + 1]):
                children[parts[:depth]].add(part)
        roots: set[tuple[str, ...]] = set()
        for root in sorted(children):
            package_format = _format_of(children[root])
            if package_format is None or any(root[:depth] in roots for depth in range(len(root))):
                continue
            roots.add(root)
            folder = "/".join(root)
            inside = {name[len(folder) + 1 :]: entries[name] for name in paths_below(paths, folder)}
            read = partial(_read_entries, package_format, inside if root else entries)
            yield Found(root[-1] if root else PurePosixPath(location).stem, "/".join([location, *root]), read)


def _read_entries(package_format: Format, entries: dict[str, File | Link], report: Report) -> Package:
    return package_format.read(Tree(entries), report)
