"""Put the text of tests into the store, and show it again."""

from dataclasses import dataclass
from typing import IO

from problems import store
from problems.packages.text import normalised, storable


@dataclass(frozen=True)
class Preview:
    text: str
    truncated: bool


def store_test_text(stream: IO[bytes]) -> str:
    """Store an input or an answer as UTF-8 with LF after every line, and return its hash."""
    return store.put(normalised(stream))


def preview(content_hash: str, limit_bytes: int) -> Preview:
    with store.path(content_hash).open("rb") as file:
        return Preview(text=storable(file.read(limit_bytes)), truncated=bool(file.read(1)))
