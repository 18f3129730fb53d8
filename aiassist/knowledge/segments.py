"""An inverted index over some texts. It never changes once built, so threads share it freely."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from aiassist.knowledge.analysis import CHUNK, POSTING, WORD, Analysis
from aiassist.knowledge.texts import Version


class Segment:
    def __init__(self, analyses: Mapping[Version, Analysis]) -> None:
        self.versions = list(analyses)
        self.stamps = np.array([stamp for _, stamp in analyses], np.int64)
        sizes = np.array([len(it.chunks) for it in analyses.values()], np.int64)
        self.first_chunks = np.cumsum(sizes) - sizes
        self.chunks = np.frombuffer(b"".join(it.chunks.data for it in analyses.values()), CHUNK)
        self.text_of_chunk = np.repeat(np.arange(len(sizes)), sizes)
        self.lengths = self.chunks["length"].copy()
        # Term, chunk and weight in one number: a plain sort of those is many times quicker than an indirect one.
        packed, at = np.empty(sum(len(it.postings) for it in analyses.values()), "<u8"), 0
        for first, analysis in zip(self.first_chunks.tolist(), analyses.values(), strict=True):
            term, chunk, weight = (analysis.postings[name].astype("<u8") for name in POSTING.names or ())
            packed[at : (at := at + len(term))] = term << 32 | (chunk + first) << 8 | weight
        packed.sort()
        rest, terms = packed.view("<u4").reshape(-1, 2).T
        starts = np.flatnonzero(np.concatenate([[True], terms[1:] != terms[:-1]])[: len(terms)])
        self._terms, self._starts = terms[starts], np.append(starts, len(terms)).astype(np.uint32)
        self._postings = rest.copy()

    def postings(self, terms: NDArray[np.uint32]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float32]]:
        """For each occurrence: which of `terms`, in which chunk, and how often. In that order."""
        # A term that is absent has the same place from both sides, and so an empty range.
        begins, ends = (self._starts[self._terms.searchsorted(terms, side)] for side in ("left", "right"))
        found = np.concatenate([self._postings[:0], *(self._postings[a:b] for a, b in zip(begins, ends, strict=True))])
        which = np.repeat(np.arange(len(terms)), ends - begins)
        return which, (found >> 8).astype(np.intp), (found & 255).astype(np.float32) / WORD
