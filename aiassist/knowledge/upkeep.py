"""Analyse and embed new texts in the background, so that no search has to."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterator

from django.conf import settings
from django.db import connection

from aiassist.knowledge import sources
from aiassist.knowledge.storing import analyse_and_store
from aiassist.knowledge.texts import METHOD, Version
from aiassist.models import StoredAnalysis

PAUSE_SECONDS = 10
REST_SECONDS = 60  # after a failure

log = logging.getLogger(__name__)


def analyse_new(*, apart: bool = False) -> set[Version]:
    """Does the slow part ahead of any search, and forgets the texts that are gone. Gives those that there are."""
    stored = set(StoredAnalysis.objects.values_list("key", "stamp"))
    current = sources.all_versions()
    for keys in sources.in_batches({key for key, _ in stored} - {key for key, _ in current}):
        StoredAnalysis.objects.filter(key__in=keys).delete()
    usable = StoredAnalysis.objects.filter(method=METHOD).values_list("key", "stamp")
    for batch in sources.in_batches(current.difference(usable)):
        analyse_and_store(batch, apart=apart)
    return current


class Upkeep:
    def __init__(self, stopped: Callable[[], bool] = lambda: False, *, apart: bool = False) -> None:
        self._stopped, self._apart = stopped, apart
        self._embedded: int | None = None  # a hash of the texts that there were then

    def __call__(self) -> float:
        """Gives the seconds until it is worth calling again."""
        texts = hash(frozenset(analyse_new(apart=self._apart)))
        if not settings.OJ_EMBEDDING_SERVER or texts == self._embedded:
            return PAUSE_SECONDS
        from aiassist.knowledge.embedding import EmbeddingFailed, embedding_server
        from aiassist.knowledge.vectors import embed_new

        if server := embedding_server():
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
        upkeep, pause_seconds = Upkeep(stopped.is_set, apart=True), float(PAUSE_SECONDS)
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
