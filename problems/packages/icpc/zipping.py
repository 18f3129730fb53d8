"""Make a zip piece by piece, so that its size costs no memory."""

from collections.abc import Iterator, Mapping
from io import RawIOBase
from typing import Any
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from problems.packages.text import CHUNK_BYTES, chunks
from problems.packages.tree import File


class _Outlet(RawIOBase):
    """It cannot seek, so zipfile writes each entry's size after its data."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return len(data)

    def drain(self) -> bytes:
        data, self.waiting = bytes(self.waiting), bytearray()
        return data


def zip_chunks(folder: str, files: Mapping[str, File]) -> Iterator[bytes]:
    outlet = _Outlet()
    # Level 1 is several times as fast as the default on tests, and nearly as small.
    with ZipFile(outlet, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for path, file in files.items():
            is_huge = file.size_bytes > ZIP64_LIMIT // 2
            with file.open() as stream, archive.open(f"{folder}/{path}", "w", force_zip64=is_huge) as entry:
                for chunk in chunks(stream):
                    entry.write(chunk)
                    if len(outlet.waiting) >= CHUNK_BYTES:
                        yield outlet.drain()
    yield outlet.drain()
