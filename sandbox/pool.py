"""Sandboxes started ahead of need. Each is used once; starting and destroying happen off a submission's way."""

import contextlib
import queue
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from sandbox.backend import Backend
from sandbox.box import Box
from sandbox.steps import SandboxError

PAUSE_SECONDS = 0.02


class NoSandbox(SandboxError):
    """None could be started, so nothing was run."""


class Pool:
    def __init__(self, backend: Backend, size: int) -> None:
        self._backend = backend
        self._size = size
        self._ready: queue.SimpleQueue[Box | Exception] = queue.SimpleQueue()
        self._threads = ThreadPoolExecutor(size, "sandbox")
        self._lock = threading.Lock()
        self._closed = False
        for _ in range(size):
            self._threads.submit(self._replace, None)

    @contextlib.contextmanager
    def box(self) -> Iterator[Box]:
        box = self._take()
        try:
            yield box
        finally:
            self._replace_soon(box)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._threads.shutdown()
        while not self._ready.empty():
            if not isinstance(box := self._ready.get(), Exception):
                box.close()
        self._ready.put(SandboxError("The pool is closed."))

    def _take(self) -> Box:
        # After an engine's restart the pool is full of dead boxes and old errors, which say nothing about the present.
        trouble = "Sandboxes end as soon as they have started."
        for _ in range(2 * self._size + 1):
            entry = self._ready.get()
            if isinstance(entry, Exception):
                trouble = str(entry)
                self._replace_soon(None)
            elif entry.is_alive():
                return entry
            else:
                self._replace_soon(entry)
        raise NoSandbox(trouble)

    def _replace_soon(self, used: Box | None) -> None:
        with self._lock:
            if not self._closed:
                self._threads.submit(self._replace, used)
                return
        self._replace(used)

    def _replace(self, used: Box | None) -> None:
        try:
            if used:
                if not self._ready.empty():
                    time.sleep(PAUSE_SECONDS)  # lets the verdict reach its user first
                used.close()
            self._ready.put(SandboxError("The pool is closed.") if self._closed else self._backend.start())
        except Exception as error:
            self._ready.put(error)
