"""What is worked out once for a text: its chunks, and how much each term weighs in each."""

import os
import pickle
import re
import sys
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aiassist.knowledge.chunking import Chunk, chunks_of
from aiassist.knowledge.spotting import topics_in
from aiassist.knowledge.texts import Packed, Text, Version, digest_of
from aiassist.knowledge.words import terms_of
from problems.topics import TOPICS, find_topic

WORD, CODE_WORD, HEADING, TITLE, CATEGORY = 4, 1, 8, 8, 2  # what one occurrence weighs
TAG, CODE_IN = "#", "@"  # marks of terms that are no words: a topic, and the language of a piece of code
LANGUAGE_OF_FENCE = {"py": "python", "python3": "python", "pypy": "python", "c++": "cpp", "js": "javascript"}
MAX_EMBEDDED_CHARS = 800
NOT_WORDS = re.compile(r"https?://\S+|\\(?!gcd|log|max|min|sqrt|varphi|phi)[a-zA-Z]+|</?[a-z]+>")

CHUNK = np.dtype([("start", "<u4"), ("end", "<u4"), ("length", "<f4"), ("digest", "<i8")])
POSTING = np.dtype([("term", "<u4"), ("chunk", "<u4"), ("weight", "u1")])


@dataclass(frozen=True)
class Analysis:
    chunks: NDArray[np.void]  # of CHUNK
    postings: NDArray[np.void]  # of POSTING
    places: list[tuple[str, str]]  # each chunk's heading and anchor; left empty when loaded for ranking


def number_of(term: str) -> int:
    """Terms are kept as hashes, so that analyses from any process fit together with no shared vocabulary."""
    return zlib.crc32(term.encode())


def code_term(language: str) -> str:
    return CODE_IN + LANGUAGE_OF_FENCE.get(language, language)


def worthwhile_chunks(text: Text) -> list[Chunk]:
    """A heading with nothing under it is already in the prefix of the chunks below."""
    chunks = chunks_of(text.body)
    return [chunk for chunk in chunks if chunk.prose.strip() or chunk.code] or chunks[:1]


def embedded_text(text: Text, chunk: Chunk) -> str:
    prefix = " > ".join(filter(None, (text.category, text.title, *chunk.headings)))
    words = re.sub(r"[\s>$*{}]+", " ", NOT_WORDS.sub(" ", chunk.prose.strip() or chunk.code))
    return f"{prefix}\n{words.strip()}"[:MAX_EMBEDDED_CHARS]


def analyse(text: Text, chunks: list[Chunk] | None = None) -> Analysis:
    chunks = chunks or worthwhile_chunks(text)
    prefix = _weighed(text.title, TITLE) + _weighed(text.category, CATEGORY)
    tags = {TAG + topic: _aboutness(text, topic) for topic in text.topics}
    rows, postings = [], list[tuple[int, int, int]]()
    for index, chunk in enumerate(chunks):
        headings = " . ".join(chunk.headings)
        weights = prefix + _weighed(headings, HEADING) + _weighed(NOT_WORDS.sub(" ", chunk.prose), WORD)
        weights.update(dict.fromkeys((it for it in terms_of(chunk.code) if " " not in it), CODE_WORD))
        rows.append((chunk.start, chunk.end, weights.total() / WORD, digest_of(embedded_text(text, chunk))))
        weights.update(dict.fromkeys((TAG + topic for topic in topics_in(headings)), WORD // 2) | tags)
        weights.update({code_term(language): WORD for language in chunk.code_languages})
        postings += [(number_of(term), index, min(weight, 255)) for term, weight in weights.items()]
    places = [(chunk.headings[-1] if chunk.headings else "", chunk.anchor) for chunk in chunks]
    return Analysis(np.array(rows, CHUNK), np.array(postings, POSTING), places)


def analyse_all(texts: Mapping[Version, Text]) -> dict[Version, Packed]:
    made = ((version, analyse(text)) for version, text in texts.items())
    return {version: (it.chunks.tobytes(), it.postings.tobytes(), it.places) for version, it in made}


def answer() -> None:
    """The process that `storing` starts. It never opens the database, so it holds no lock while it gives way."""
    if hasattr(os, "nice"):
        os.nice(19)
    pickle.dump(analyse_all(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)


def _aboutness(text: Text, topic: str) -> int:
    """Of the many imported pages under one topic, the one that bears its very name comes first."""
    if not text.topics_are_guessed or find_topic(text.title) == TOPICS.get(topic):
        return WORD
    return WORD * 3 // 4 if topic in topics_in(text.title) else WORD // 2


def _weighed(words: str, weight: int) -> Counter[str]:
    return Counter({term: count * weight for term, count in Counter(terms_of(words)).items()})
