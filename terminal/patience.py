"""Try again after a failure that may pass."""

import time

from terminal.exits import Failure
from terminal.inert import tell


class Passing(Failure):
    """Worth another try."""

    def __init__(self, cause: str, *, wait_seconds: int = 0, maybe_done: bool = False) -> None:
        super().__init__(cause)
        self.wait_seconds, self.maybe_done = wait_seconds, maybe_done


class Patience:
    """Pauses between tries, from the first failure of a series until the time is up."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._deadline, self._pause_seconds = seconds, 0.0, 0.1

    def wait_after(self, failure: Passing) -> None:
        first, now = not self._deadline, time.monotonic()
        self._deadline = self._deadline or now + self._seconds
        if now + (pause_seconds := max(self._pause_seconds, failure.wait_seconds)) > self._deadline:
            raise failure
        if first:
            tell(f"{failure} Trying again for up to {self._seconds:g} s.")
        time.sleep(pause_seconds)
        self._pause_seconds = min(2 * self._pause_seconds, 3)
