"""Calls that take turns end sooner than calls that fight for the interpreter at every row that they read."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """A call that outlasts its turn goes on beside the next, so it holds the others up by `seconds` at most."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._next = seconds, threading.Lock()
        self._latest_ended, self._over_at = threading.Event(), 0.0

    @contextmanager
    def taking(self) -> Iterator[None]:
        with self._next:
            self._latest_ended.wait(self._over_at - time.monotonic())
            self._latest_ended = ended = threading.Event()
            self._over_at = time.monotonic() + self._seconds
        try:
            yield
        finally:
            ended.set()
