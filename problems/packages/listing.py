"""List what a folder holds, without following links."""

import os
import stat
from functools import partial
from pathlib import Path
from typing import IO

from problems.packages.text import storable
from problems.packages.tree import MAX_ENTRIES, File, Link, PackageError


def is_clutter(name: str) -> bool:
    return name in ("__MACOSX", ".DS_Store", "Thumbs.db", ".git", "__pycache__") or name.startswith("._")


def printable(name: str | Path) -> str:
    return storable(os.fsencode(name))


def list_folder(root: Path) -> dict[str, File | Link]:
    entries: dict[str, File | Link] = {}
    folders = [root]
    for folder in folders:
        for path in folder.iterdir():
            if is_clutter(path.name):
                continue
            name = printable(path.relative_to(root).as_posix())
            status = path.lstat()
            if stat.S_ISLNK(status.st_mode):
                target = path.readlink()
                if target.is_relative_to(root):
                    target = Path(os.path.relpath(target, folder))
                entries[name] = Link(printable(target))
            elif stat.S_ISDIR(status.st_mode):
                folders.append(path)
            elif stat.S_ISREG(status.st_mode):
                entries[name] = file_at(path, name)
            if len(entries) + len(folders) > MAX_ENTRIES:
                raise PackageError(f"The package holds more than {MAX_ENTRIES:,} files.")
    return entries


def file_at(path: Path, name: str) -> File:
    return File(name, path.stat().st_size, partial(_open, path))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")
