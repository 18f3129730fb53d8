"""Send hints to Redis from a thread of their own, so that its being down or slow holds up no request or verdict."""

import logging
import queue
import threading
from collections.abc import Callable

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, what: str, send: Callable[[str], object]) -> None:
        self._what = what
        self._send = send
        self._waiting: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=self._send_for_ever, name="courier", daemon=True).start()

    def post(self, message: str) -> None:
        self._waiting.put(message)

    def _send_for_ever(self) -> None:
        while True:
            try:
                self._send(self._waiting.get())
            except Exception as error:
                log.warning("Could not send %s; polling makes up for it: %s", self._what, error)
                # What piled up behind a time-out is stale, and each would take another.
                while not self._waiting.empty():
                    self._waiting.get()
