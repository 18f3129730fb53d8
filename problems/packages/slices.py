"""Read a stretch of a file as if it were a file."""

from io import BufferedReader, RawIOBase
from pathlib import Path
from typing import IO, Any


class _Slice(RawIOBase):
    def __init__(self, path: Path, start: int, size_bytes: int) -> None:
        self._file, self._left = path.open("rb", buffering=0), size_bytes
        self._file.seek(start)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto(memoryview(buffer)[: self._left]) or 0
        self._left -= count
        return count

    def close(self) -> None:
        self._file.close()
        super().close()


def open_slice(path: Path, start: int, size_bytes: int) -> IO[bytes]:
    return BufferedReader(_Slice(path, start, size_bytes))
