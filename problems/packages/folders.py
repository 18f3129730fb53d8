"""Folders on disk and in a zip, as the search for packages sees them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from problems.packages.listing import file_at, is_clutter, list_folder, printable
from problems.packages.tree import File, Link, PackageError, Tree

Entries = dict[str, File | Link]


@dataclass(frozen=True, eq=False)
class Folder:
    name: str
    location: str
    list_children: Callable[[], dict[str, "Folder | File | Link"]]
    list_entries: Callable[[], Entries]  # at any depth
    path: Path | None = None  # None within a zip

    @cached_property
    def children(self) -> dict[str, "Folder | File | Link"]:
        return dict(sorted(self.list_children().items()))

    @property
    def names(self) -> set[str]:
        return {name.lower() for name in self.children}

    @property
    def folders(self) -> list["Folder"]:
        return [child for name, child in self.children.items() if isinstance(child, Folder) and name[0] != "."]

    @property
    def files(self) -> dict[str, File]:
        return {name: child for name, child in self.children.items() if isinstance(child, File) and name[0] != "."}

    def tree(self) -> Tree:
        try:
            return Tree(self.list_entries())
        except OSError as error:
            raise PackageError(f"The folder cannot be read ({error}).") from error


def folder_on_disk(path: Path) -> Folder:
    return Folder(printable(path.name), printable(path), partial(_on_disk, path), partial(list_folder, path), path)


def _on_disk(folder: Path) -> dict[str, Folder | File | Link]:
    children: dict[str, Folder | File | Link] = {}
    for path in (path for path in folder.iterdir() if not is_clutter(path.name)):
        name = printable(path.name)
        if path.is_symlink():
            children[name] = Link(printable(path.readlink()))
        elif path.is_dir():
            children[name] = folder_on_disk(path)
        elif path.is_file():
            children[name] = file_at(path, name)
    return children


def folder_in_zip(name: str, location: str, entries: Entries) -> Folder:
    return Folder(name, location, partial(_in_zip, location, entries), lambda: entries)


def _in_zip(location: str, entries: Entries) -> dict[str, Folder | File | Link]:
    folders: dict[str, Entries] = {}
    for path, entry in entries.items():
        name, _, rest = path.partition("/")
        if rest:
            folders.setdefault(name, {})[rest] = entry
    here = {path: entry for path, entry in entries.items() if "/" not in path}
    return {**here, **{name: folder_in_zip(name, f"{location}/{name}", inside) for name, inside in folders.items()}}
