"""How near each chunk is to a question, by the embedding model."""

import logging
import threading
import time
import weakref

import numpy as np
from django.utils.translation import gettext_noop
from numpy.typing import NDArray

from aiassist.knowledge.embedding import EmbeddingFailed, InputRefused, embed
from aiassist.knowledge.ranking import View
from aiassist.knowledge.segments import Segment
from aiassist.knowledge.sources import in_batches
from aiassist.llm.providers import Provider
from aiassist.models import ChunkVector

QUERY_SECONDS = 1.5
REST_SECONDS = 60  # after a failure, so that a dead server costs one search its deadline, and not each
MAX_QUESTION_CHARS = 400
FAILED = gettext_noop("The embedding model did not answer, so these results are by keywords alone.")
NOT_READY = gettext_noop("The embedding model has not yet read every document, so these results are by keywords alone.")
MISMATCH = gettext_noop(
    "The embedding model no longer fits the stored vectors, so these results are by keywords alone."
)

log = logging.getLogger(__name__)


class KeywordsOnly(Exception):
    """Its message is the notice for the user, in English."""


class _Vectors:
    """Those of one segment's chunks, loaded as they are needed."""

    def __init__(self, segment: Segment) -> None:
        self.digests = segment.chunks["digest"]
        self.loaded = np.zeros(len(self.digests), bool)
        self.matrix: NDArray[np.float32] | None = None

    def load(self, model: str, wanted: NDArray[np.bool_]) -> None:
        for batch in in_batches(np.flatnonzero(wanted & ~self.loaded), 500):
            digests = self.digests[batch].tolist()
            stored = dict(ChunkVector.objects.filter(model=model, digest__in=digests).values_list("digest", "data"))
            for chunk, digest in zip(batch, digests, strict=True):
                if digest not in stored:
                    raise KeywordsOnly(NOT_READY)
                vector = np.frombuffer(stored[digest], "<f2")
                if self.matrix is None:
                    self.matrix = np.zeros((len(self.digests), len(vector)), np.float32)
                if len(vector) != self.matrix.shape[1]:
                    raise KeywordsOnly(MISMATCH)
                self.matrix[chunk], self.loaded[chunk] = vector, True

    def nearness(self, question: NDArray[np.float32]) -> NDArray[np.float32]:
        if self.matrix is None:
            return np.zeros(len(self.digests), np.float32)
        if self.matrix.shape[1] != len(question):
            raise KeywordsOnly(MISMATCH)
        return np.asarray(np.einsum("ij,j->i", self.matrix, question))  # `@` would take every core from the judge


class Meaning:
    def __init__(self, server: Provider) -> None:
        self._server, self._resting_until, self._loading = server, 0.0, threading.Lock()
        self._vectors = weakref.WeakKeyDictionary[Segment, _Vectors]()

    def nearness(self, view: View, question: str) -> NDArray[np.float32]:
        if time.monotonic() < self._resting_until:
            raise KeywordsOnly(FAILED)
        parts, wanted = [], view.chunks
        with self._loading:
            for segment in view.segments:
                if segment not in self._vectors:
                    self._vectors[segment] = _Vectors(segment)
                parts.append(self._vectors[segment])
                parts[-1].load(self._server.model, wanted[: len(segment.chunks)])
                wanted = wanted[len(segment.chunks) :]
        try:
            (vector,) = embed(self._server, [question[:MAX_QUESTION_CHARS]], QUERY_SECONDS)
        except EmbeddingFailed as error:
            log.warning("%s", error)
            if not isinstance(error, InputRefused):  # or one odd question would turn embeddings off for everyone
                self._resting_until = time.monotonic() + REST_SECONDS
            raise KeywordsOnly(FAILED) from error
        try:
            return np.concatenate([part.nearness(vector) for part in parts])
        except KeywordsOnly:
            self._vectors.clear()  # the upkeep replaces the stored ones
            raise
