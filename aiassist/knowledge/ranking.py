"""BM25 over the texts that one user may see. What is hidden from them does not even enter the statistics.

That is why no library does it: bm25s and its like work out every score when the index is built, from all the texts.
A hidden text would then show in the scores of others, and each save would need a new index.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aiassist.knowledge.analysis import number_of
from aiassist.knowledge.queries import Query
from aiassist.knowledge.segments import Segment
from aiassist.knowledge.texts import Version

CHUNK_K1, CHUNK_B = 1.2, 0.75
TEXT_K1, TEXT_B = 4.0, 0.75
TEXT_SHARE = 0.6  # of a text's score that comes from the whole of it; the rest is its best chunk's
OPENING_FACTOR = 1.4  # a text begins by saying what it is for
FAIR_MATCH = 0.15  # of the most that a question could score; a best match below it is not scaled up to 1
LESSER_SHARE = 0.3  # of the bonuses and boosts of a chunk beyond its largest
MEANING_SHARE = 0.22  # of a fused score
MEANING_DEPTH = 30  # texts beyond these nearest ones gain nothing

Array = NDArray[Any]


@dataclass(frozen=True)
class Ranked:
    version: Version
    chunk: int  # within its text
    start: int
    end: int
    score: float


class View:
    """Some segments as one index, in which only the texts with one of `stamps` exist."""

    def __init__(self, segments: Sequence[Segment], stamps: Array) -> None:
        self.segments = segments
        self._chunk_bases = np.cumsum([0, *(len(it.chunks) for it in segments)])
        self._text_bases = np.cumsum([0, *(len(it.versions) for it in segments)])
        self._text_of = np.concatenate([it.text_of_chunk + self._text_bases[n] for n, it in enumerate(segments)])
        self._firsts = np.concatenate([it.first_chunks + self._chunk_bases[n] for n, it in enumerate(segments)])
        self._lengths = np.concatenate([it.lengths for it in segments])
        self.texts = np.isin(np.concatenate([it.stamps for it in segments]), stamps)
        self.chunks = self.texts[self._text_of]

    def rank(
        self, query: Query, limit: int, nearness: Array | None = None, text_share: float = TEXT_SHARE
    ) -> list[Ranked]:
        """The best texts, each by its best chunk. `nearness` is each chunk's cosine to the question."""
        if not self.texts.any():
            return []
        by_chunk, by_text = self._bm25(query.weights)
        by_words = (1 - text_share) * by_chunk + text_share * by_text[self._text_of]
        scores = (by_words + self._gains(query.bonuses)) * (1 + self._gains(query.boosts))
        best = self._best_of_each(scores)
        if nearness is not None:
            nearness = np.where(self.chunks, nearness, -1)
            nearest = self._best_of_each(nearness)
            floor = max(0, np.sort(nearest)[-MEANING_DEPTH:][0])  # models differ in how near unrelated texts lie
            best = (1 - MEANING_SHARE) * _scaled(best) + MEANING_SHARE * _scaled(np.maximum(nearest - floor, 0))
            scores = _scaled(scores) + MEANING_SHARE * nearness
        order = np.argsort(-best, kind="stable")[:limit]
        return [self._ranked(text, scores, best[text]) for text in order if best[text] > 0]

    def _bm25(self, weights: dict[str, float]) -> tuple[Array, Array]:
        which, chunk, count = self._postings(weights)
        text = self._text_of[chunk]
        runs = np.flatnonzero(np.diff(which * len(self.texts) + text, prepend=-1))  # each is one term in one text
        asked, text_lengths = np.fromiter(weights.values(), float), np.add.reduceat(self._lengths, self._firsts)
        in_chunks, in_texts = (which, chunk, count), (which[runs], text[runs], np.add.reduceat(count, runs))
        by_chunk = _bm25(asked, in_chunks, self._lengths, self.chunks, CHUNK_K1, CHUNK_B)
        by_chunk[self._firsts] *= OPENING_FACTOR
        by_text = _bm25(asked, in_texts, text_lengths, self.texts, TEXT_K1, TEXT_B)
        return _scaled(by_chunk, FAIR_MATCH), _scaled(by_text, FAIR_MATCH)

    def _gains(self, by_term: dict[str, float]) -> Array:
        """Each chunk's largest, and a little of the rest: many tags must not outweigh the right one."""
        which, chunk, strength = self._postings(by_term)
        gains, largest = np.fromiter(by_term.values(), float)[which] * strength, np.zeros(len(self.chunks))
        np.maximum.at(largest, chunk, gains)
        return (1 - LESSER_SHARE) * largest + LESSER_SHARE * np.bincount(chunk, gains, len(largest))

    def _postings(self, terms: Iterable[str]) -> tuple[Array, Array, Array]:
        numbers = np.array([number_of(term) for term in terms], np.uint32)
        parts = [segment.postings(numbers) for segment in self.segments]
        for (_, chunk, _), base in zip(parts, self._chunk_bases, strict=False):
            chunk += base
        which, chunk, count = (np.concatenate(columns) for columns in zip(*parts, strict=True))
        seen = self.chunks[chunk]
        return (which, chunk, count) if seen.all() else (which[seen], chunk[seen], count[seen])

    def _best_of_each(self, by_chunk: Array) -> Array:
        return np.maximum.reduceat(by_chunk, self._firsts)

    def _ranked(self, text: int, scores: Array, score: float) -> Ranked:
        first, end = self._text_of.searchsorted([text, text + 1])
        chunk = int(scores[first:end].argmax())
        number = int(self._text_bases.searchsorted(text, "right")) - 1
        row = self.segments[number].chunks[first + chunk - self._chunk_bases[number]]
        version = self.segments[number].versions[text - self._text_bases[number]]
        return Ranked(version, chunk, int(row["start"]), int(row["end"]), float(score))


def _bm25(
    asked: Array, postings: tuple[Array, Array, Array], lengths: Array, seen: Array, k1: float, b: float
) -> Array:
    which, unit, count = postings
    holders = np.bincount(which, minlength=len(asked))
    worth = asked * np.log1p((seen.sum() - holders + 0.5) / (holders + 0.5))
    damping = k1 * (1 - b + b * lengths / max(lengths[seen].mean(), 1))
    return np.bincount(unit, worth[which] * count / (count + damping[unit]), len(lengths)) / (worth.sum() or 1)


def _scaled(scores: Array, least: float = 0) -> Array:
    return scores / (max(scores.max(), least) or 1)
