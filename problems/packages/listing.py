"""List what a folder or a zip holds, without following links and without unpacking."""

import os
import stat
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from problems.packages.text import storable
from problems.packages.tree import MAX_BYTES, MAX_DEPTH, MAX_ENTRIES, File, Link, PackageError

MAX_LINK_BYTES = 1024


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


def list_zip(archive: ZipFile) -> dict[str, File | Link]:
    # zipfile never gives more than an entry's stated size, so the stated sizes bound the work.
    members = archive.infolist()
    if len(members) > MAX_ENTRIES:
        raise PackageError(f"The zip holds more than {MAX_ENTRIES:,} files.")
    if sum(member.file_size for member in members) > MAX_BYTES:
        raise PackageError(f"The zip unpacks to more than {MAX_BYTES >> 30} GiB.")
    entries: dict[str, File | Link] = {}
    for member in members:
        written = member.filename.replace("\\", "/")  # as some Windows tools write it
        parts = [part for part in written.split("/") if part not in ("", ".")]
        name = "/".join(parts)
        if written.endswith("/") or not parts or any(map(is_clutter, parts)):
            continue
        if ".." in parts or written.startswith("/"):
            raise PackageError(f"{written}: lies outside the zip's own folder.")
        if len(parts) > MAX_DEPTH:
            raise PackageError(f"{name[:200]}: lies more than {MAX_DEPTH} folders deep.")
        if name in entries:
            raise PackageError(f"{name}: is in the zip twice.")
        if member.flag_bits & 1:
            raise PackageError(f"{name}: is encrypted. Zip the package without a password.")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            # zipfile unpacks bzip2 and LZMA with no bound on memory.
            raise PackageError(f"{name}: has an unusual compression. Zip the package with Deflate.")
        if stat.S_ISLNK(member.external_attr >> 16):
            with archive.open(member) as link:
                entries[name] = Link(storable(link.read(MAX_LINK_BYTES)))
        else:
            entries[name] = File(name, member.file_size, partial(archive.open, member))
    return entries
