"""Put the text of tests into the store, and show it again."""

import codecs
import hashlib
from dataclasses import dataclass
from typing import IO, cast

from problems import store
from problems.packages.text import chunks, normalised, storable


@dataclass(frozen=True)
class Preview:
    text: str
    truncated: bool


def store_test_text(stream: IO[bytes]) -> str:
    """Store an input or an answer as UTF-8 with LF after every line, and return its hash."""
    return store.put(normalised(stream))


def store_in_batch(stream: IO[bytes], batch: store.Batch) -> tuple[str, bool]:
    """As `store_test_text`. It also tells whether that changed the bytes."""
    original = _Hashing(stream)
    content_hash = batch.put(normalised(cast(IO[bytes], original)))
    return content_hash, content_hash != original.digest.hexdigest()


class _Hashing:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self.digest = stream, hashlib.sha256()

    def read(self, size: int) -> bytes:
        self.digest.update(chunk := self._stream.read(size))
        return chunk


def is_utf8(content_hash: str) -> bool:
    with store.path(content_hash).open("rb") as file:
        try:
            for _ in codecs.iterdecode(chunks(file), "utf-8"):
                pass
        except UnicodeDecodeError:
            return False
    return True


def preview(content_hash: str, limit_bytes: int) -> Preview:
    """Nothing of a lost file is shown. Judging and `doctor` name it."""
    try:
        with store.path(content_hash).open("rb") as file:
            return Preview(text=storable(file.read(limit_bytes)), truncated=bool(file.read(1)))
    except FileNotFoundError:
        return Preview(text="", truncated=True)
