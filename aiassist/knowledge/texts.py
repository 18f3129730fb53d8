"""What is analysed, and by which method. It needs no numpy, so that a site can tell cheaply that nothing is new."""

import hashlib
from dataclasses import dataclass

from problems.topics import TOPICS

VERSION = 1  # raise it with any change to chunks, terms or weights, so that stored analyses are made again

Version = tuple[int, int]  # a text's key and its stamp
Packed = tuple[bytes, bytes, list[tuple[str, str]]]  # an analysis as it is stored: chunks, postings and places


def digest_of(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8], signed=True)


METHOD = digest_of(repr((VERSION, [topic.spellings for topic in TOPICS.values()])))


@dataclass(frozen=True)
class Text:
    title: str
    category: str
    body: str
    topics: tuple[str, ...] = ()
    topics_are_guessed: bool = False
