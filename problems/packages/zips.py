"""List what a zip holds, within limits and without unpacking it."""

import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BufferedReader, FileIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from problems.packages.listing import is_clutter
from problems.packages.text import storable
from problems.packages.tree import MAX_BYTES, MAX_DEPTH, MAX_ENTRIES, File, Link, PackageError

UTF8_FLAG = 0x800
MAX_LINK_BYTES = 1024
MAX_INDEX_BYTES = 16 << 20
MAX_INNER_ZIP_BYTES = 1 << 30


class Allowance:
    """What a zip and the zips within it may hold together."""

    def __init__(self) -> None:
        self._entries = self._bytes = 0

    def spend(self, members: list[ZipInfo]) -> None:
        # zipfile never gives more than an entry's stated size, so the stated sizes bound the work.
        self._entries += len(members)
        self._bytes += sum(member.file_size for member in members)
        self.check()

    def check(self) -> None:
        if self._entries > MAX_ENTRIES:
            raise PackageError(f"The zip holds more than {MAX_ENTRIES:,} files, counting any zips within it.")
        if self._bytes > MAX_BYTES:
            raise PackageError(f"The zip unpacks to more than {MAX_BYTES >> 30} GiB, counting any zips within it.")


class _Guarded(BufferedReader):
    """zipfile reads a zip's index in one piece, and builds every entry before they can be counted."""

    is_listed = False

    def read(self, size: int | None = -1) -> bytes:
        if not self.is_listed and (size or 0) > MAX_INDEX_BYTES:
            raise PackageError(f"The zip's list of files is larger than {MAX_INDEX_BYTES >> 20} MiB.")
        return super().read(size)


@contextmanager
def zip_entries(path: Path, allowance: Allowance) -> Iterator[dict[str, File | Link]]:
    with _Guarded(FileIO(path)) as stream, ZipFile(stream) as archive:
        stream.is_listed = True
        allowance.spend(archive.infolist())
        yield list_zip(archive)


@contextmanager
def inner_zip_entries(file: File, allowance: Allowance) -> Iterator[dict[str, File | Link]]:
    allowance.check()
    if file.size_bytes > MAX_INNER_ZIP_BYTES:
        raise PackageError(f"{file.path}: is larger than {MAX_INNER_ZIP_BYTES >> 30} GiB. Import it by itself.")
    # Each jump back within a compressed entry would unpack it again from its start.
    with TemporaryDirectory(prefix="zip-") as folder:
        with file.open() as stream, (path := Path(folder, "inner")).open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        with zip_entries(path, allowance) as entries:
            yield entries


def list_zip(archive: ZipFile) -> dict[str, File | Link]:
    entries: dict[str, File | Link] = {}
    for member, stated in zip(archive.infolist(), _names(archive.infolist()), strict=True):
        written = stated.replace("\\", "/")  # as some Windows tools write it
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


def _names(members: list[ZipInfo]) -> list[str]:
    """macOS writes names in UTF-8, and Chinese Windows in GBK, and neither says so. zipfile then assumes CP437."""
    # GB2312 is the everyday part of GBK. The rest of it would also match names that really are CP437.
    for encoding in ("utf-8", "gb2312"):
        with suppress(UnicodeError):
            return [
                it.filename if it.flag_bits & UTF8_FLAG else it.filename.encode("cp437").decode(encoding)
                for it in members
            ]
    return [member.filename for member in members]
