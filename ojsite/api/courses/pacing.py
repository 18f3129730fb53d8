"""How often open pages may ask for news. At their usual pace, those of 1,000 sitters would keep a process busy."""

import random
import threading
import time
from collections import OrderedDict
from collections.abc import Callable

PULSES_PER_SECOND = 25
LONGEST_PAUSE_SECONDS = 60


class Pacer:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._asked_at: OrderedDict[int | None, float] = OrderedDict()  # the earliest first

    def pause_seconds(self, user_id: int | None) -> int:
        """It counts users and not requests, so that nobody can slow the news of others by asking often."""
        with self._lock:
            now = self._asked_at[user_id] = self._clock()
            self._asked_at.move_to_end(user_id)
            while next(iter(self._asked_at.values())) < now - 2 * LONGEST_PAUSE_SECONDS:
                self._asked_at.popitem(last=False)
            mean_seconds = min(len(self._asked_at) // PULSES_PER_SECOND, LONGEST_PAUSE_SECONDS)
        # Pages that were opened together, at an exam's start, would otherwise go on asking together.
        return round(mean_seconds * random.uniform(0.5, 1.5))


PACER = Pacer()
