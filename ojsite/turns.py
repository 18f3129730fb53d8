"""Calls that take turns end sooner than calls that fight for the interpreter at every row that they read."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """A call that outlasts its turn goes on beside the next, so that a long one does not stop the others.

    A turn lasts `seconds` for each call that is running. Otherwise, on a slow machine, all would soon run at once.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds, self._next = seconds, threading.Lock()
        self._running: set[threading.Event] = set()
        self._latest_ended, self._over_at = threading.Event(), 0.0

    @contextmanager
    def taking(self) -> Iterator[None]:
        with self._next:
            self._latest_ended.wait(self._over_at - time.monotonic())
            self._latest_ended = ended = threading.Event()
            self._running.add(ended)
            self._over_at = time.monotonic() + self._seconds * len(self._running)
        try:
            yield
        finally:
            self._running.discard(ended)
            ended.set()
