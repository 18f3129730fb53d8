"""Sandboxes started ahead of need. Each is used once; starting and destroying happen off a submission's way."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Iterator

from sandbox.backend import Backend
from sandbox.box import Box
from sandbox.steps import SandboxError

LULL_SECONDS = 0.02  # long enough for a verdict to reach its user, or for the next job to begin
MOST_SPENT_PER_SLOT = 16


class NoSandbox(SandboxError):
    """None could be started, so nothing was run."""


class Pool:
    """Starting and destroying a container each cost more than judging a short program.

    So while any box is in use, the pool only keeps one ready for each slot. It fills its reserve, and destroys the
    boxes whose programs have ended, in the next lull.
    """

    def __init__(self, backend: Backend, slots: int, reserve: int = 0) -> None:
        self._backend, self._slots, self._size = backend, slots, slots + reserve
        self._ready: deque[Box | Exception] = deque()
        self._spent: list[Box] = []
        self._starting = self._in_use = 0
        self._lull_time = 0.0
        self._closed = False
        self._changed = threading.Condition()
        self._threads = [threading.Thread(target=self._keep_up, name="sandbox", daemon=True) for _ in range(slots)]
        for thread in self._threads:
            thread.start()

    @contextlib.contextmanager
    def box(self) -> Iterator[Box]:
        with self._changed:
            box = self._take()
            self._in_use += 1
        try:
            yield box
        finally:
            if box.is_heavy or self._closed:
                box.close()
            with self._changed:
                self._spent.append(box)
                self._in_use -= 1
                self._lull_time = time.monotonic() + LULL_SECONDS
                self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()
        for box in [*self._ready, *self._spent]:
            if not isinstance(box, Exception):
                box.close()

    def _take(self) -> Box:
        # After an engine's restart the pool is full of dead boxes and old errors, which say nothing about the present.
        trouble = "Sandboxes end as soon as they have started."
        for _ in range(2 * self._size + 1):
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._ready or self._closed)
            if self._closed:
                raise NoSandbox("The pool is closed.")
            if isinstance(entry := self._ready.popleft(), Exception):
                trouble = str(entry)
            elif entry.is_alive():
                return entry
            else:
                self._spent.append(entry)
        raise NoSandbox(trouble)

    def _keep_up(self) -> None:
        while not self._closed:
            with self._changed:
                left = self._lull_time - time.monotonic()
                lull = left <= 0 and not self._in_use
                spent = None
                if len(self._ready) + self._starting < (self._size if lull else self._slots):
                    self._starting += 1
                elif len(self._spent) > (0 if lull else MOST_SPENT_PER_SLOT * self._slots):
                    spent = self._spent.pop(0)
                else:
                    if not self._closed:
                        self._changed.wait(left if left > 0 else None)
                    continue
            if spent:
                spent.close()
            else:
                self._start()

    def _start(self) -> None:
        entry: Box | Exception
        try:
            entry = self._backend.start()
        except Exception as error:
            entry = error
        with self._changed:
            self._starting -= 1
            self._ready.append(entry)
            self._changed.notify_all()
