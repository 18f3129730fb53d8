"""The archive's frame: a gzipped tar that is written and read in one pass, and ends with a checksum of all of it.

Only `tarfile`'s headers are used. Its reader remembers every member, and reads extended headers of any size.
"""

import gzip
import hashlib
import tarfile
import time
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO

CHECKSUM = "checksum"
CHUNK_BYTES = 1 << 20
MOST_HELD_BYTES = 128 << 20  # of a member that is read whole; it also bounds one row
BLOCK = tarfile.BLOCKSIZE


class BackupError(Exception):
    """Its text is for the operator."""


class Damaged(BackupError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The archive is damaged: {cause}.")


class Writer:
    def __init__(self, stream: IO[bytes]) -> None:
        self._gzip = gzip.GzipFile("", "wb", compresslevel=1, fileobj=stream)
        self._digest = hashlib.sha256()

    def add(self, name: str, content: bytes) -> None:
        if len(content) > MOST_HELD_BYTES:
            raise BackupError(f"{name} would be larger than {MOST_HELD_BYTES >> 20} MiB, and could not be restored.")
        self.add_chunks(name, len(content), [content])

    def add_chunks(self, name: str, size: int, chunks: Iterable[bytes]) -> None:
        header = tarfile.TarInfo(name)
        header.size, header.mode, header.mtime = size, 0o600, int(time.time())
        self._write(header.tobuf(tarfile.GNU_FORMAT))
        if sum(map(self._write, chunks)) != size:
            raise BackupError(f"{name} changed while it was read. Try again.")
        self._write(bytes(-size % BLOCK))

    def finish(self) -> None:
        self.add(CHECKSUM, self._digest.hexdigest().encode())
        self._write(bytes(2 * BLOCK))
        self._gzip.close()

    def _write(self, data: bytes) -> int:
        self._digest.update(data)
        return self._gzip.write(data)


@dataclass(frozen=True)
class Member:
    name: str
    size: int
    chunks: Iterator[bytes]  # only until the next member is asked for

    def read(self) -> bytes:
        if self.size > MOST_HELD_BYTES:
            raise Damaged(f"{self.name!r} is larger than {MOST_HELD_BYTES >> 20} MiB")
        return b"".join(self.chunks)


class Reader:
    def __init__(self, stream: IO[bytes]) -> None:
        self._gzip = gzip.GzipFile(mode="rb", fileobj=stream)
        self._digest = hashlib.sha256()

    def __iter__(self) -> Iterator[Member]:
        """Nothing that it gave is to be trusted until it has ended."""
        while True:
            so_far = self._digest.hexdigest().encode()
            if (member := self._next()).name == CHECKSUM:
                break
            yield member
            for _ in member.chunks:
                pass
        if member.read() != so_far:
            raise Damaged("its checksum is wrong")
        if self._read(2 * BLOCK + 1, exactly=False) != bytes(2 * BLOCK):  # at its end, gzip checks its own sum
            raise Damaged("it does not end after its checksum")

    def _next(self) -> Member:
        try:
            header = tarfile.TarInfo.frombuf(self._read(BLOCK), "utf-8", "replace")
        except tarfile.HeaderError as error:
            raise Damaged(f"a member cannot be read ({error})") from error
        if header.type != tarfile.REGTYPE or header.size < 0:
            raise Damaged(f"{header.name!r} is not a plain file")
        return Member(header.name, header.size, self._chunks(header.size))

    def _chunks(self, size: int) -> Iterator[bytes]:
        for start in range(0, size, CHUNK_BYTES):
            yield self._read(min(CHUNK_BYTES, size - start))
        if any(self._read(-size % BLOCK)):
            raise Damaged("a member is longer than it says")

    def _read(self, size: int, *, exactly: bool = True) -> bytes:
        try:
            data = self._gzip.read(size)
        except EOFError as error:
            raise Damaged("it is cut off") from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise BackupError(f"This is no backup as `backup` wrote it, or it is damaged: {error}.") from error
        if exactly and len(data) < size:
            raise Damaged("it is empty or cut off")
        self._digest.update(data)
        return data
