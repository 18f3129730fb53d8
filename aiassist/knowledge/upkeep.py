"""Analyse and embed new texts in the background, so that no search has to."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterator

from django.db import connection

PAUSE_SECONDS = 10
REST_SECONDS = 60  # after a failure

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, stopped: Callable[[], bool] = lambda: False) -> None:
        self._stopped = stopped
        self._embedded: int | None = None  # a hash of the texts that there were then

    def __call__(self) -> float:
        """Gives the seconds until it is worth calling again."""
        from aiassist.knowledge.embedding import EmbeddingFailed, embedding_server
        from aiassist.knowledge.index import analyse_new
        from aiassist.knowledge.vectors import embed_new

        texts = hash(frozenset(analyse_new()))
        if (server := embedding_server()) and texts != self._embedded:
            try:
                embed_new(server, self._stopped)
            except EmbeddingFailed as error:
                log.warning("%s Searches use keywords alone.", error)
                return REST_SECONDS
            self._embedded = texts
        return PAUSE_SECONDS


@contextlib.contextmanager
def keeping_knowledge() -> Iterator[None]:
    """In a thread of its own: embedding takes minutes, and neither a student's job nor a lease may wait for it."""
    stopped = threading.Event()

    def keep() -> None:
        upkeep, pause_seconds = Upkeep(stopped.is_set), float(PAUSE_SECONDS)
        while not stopped.wait(pause_seconds):
            try:
                pause_seconds = upkeep()
            except Exception:
                log.exception("The knowledge base could not be indexed.")
                pause_seconds = REST_SECONDS
            finally:
                connection.close()

    threading.Thread(target=keep, name="knowledge", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
