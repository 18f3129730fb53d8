"""Many files in one HTTP body. Each is a line `NAME SIZE HASH`, and then its bytes."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from problems.store import HASH

CHUNK_BYTES = 256 << 10
MOST_NAMES = 5000  # in one request
NAME = re.compile(rf"{HASH.pattern}|[0-9a-f]{{32}}-[0-9]{{1,6}}")  # a stored file, or a file of an upload
HEAD = re.compile(rf"({NAME.pattern}) ([0-9]{{1,15}}) ({HASH.pattern})\n".encode())
HEAD_BYTES = 200
END = b"end\n"  # so that a body which was cut between two files does not look whole


class Garbled(Exception):
    """The body was cut short, or is something else."""


@dataclass(frozen=True)
class Frame:
    name: str
    size_bytes: int
    content_hash: str
    chunks: Iterator[bytes]  # to be read before the next frame


def written(files: Iterable[tuple[str, Path]]) -> Iterator[bytes]:
    """A file that does not exist, or may not be read, is left out. Small files share a chunk."""
    pending = bytearray()
    for name, path in files:
        try:
            file = path.open("rb")
        except (FileNotFoundError, PermissionError):
            continue
        with file:
            content_hash = name if HASH.fullmatch(name) else hashlib.file_digest(file, "sha256").hexdigest()
            pending += f"{name} {file.seek(0, 2)} {content_hash}\n".encode()
            file.seek(0)
            while chunk := file.read(CHUNK_BYTES):
                pending += chunk
                if len(pending) >= CHUNK_BYTES:
                    yield bytes(pending)
                    pending.clear()
    yield bytes(pending) + END


def read(body: Iterable[bytes]) -> Iterator[Frame]:
    source, pending = filter(None, body), bytearray()

    def read_on() -> None:
        if not (chunk := next(source, b"")):
            raise Garbled
        pending.extend(chunk)

    def take(left: int) -> Iterator[bytes]:
        while left:
            if not pending:
                read_on()
            chunk = bytes(pending[:left])
            del pending[:left]
            left -= len(chunk)
            yield chunk

    while True:
        while b"\n" not in pending[:HEAD_BYTES] and len(pending) < HEAD_BYTES:
            read_on()
        if (line := b"".join(take(pending.find(b"\n") + 1))) == END:
            if pending or next(source, b""):
                raise Garbled
            return
        if not (head := HEAD.fullmatch(line)):
            raise Garbled
        yield Frame(head[1].decode(), int(head[2]), head[3].decode(), take(int(head[2])))
