"""Which of the waiting kinds of job a worker takes next, and whether it has a slot for it."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from judge.queue.job import Priority
from judge.queue.queues import Head, Kind

PATIENCE_SECONDS = 10  # a class that has been passed over for so long gets one job in
EXAM_SECONDS = 120  # how long after a sitter's job the next is expected


class Chooser:
    def __init__(self, slots: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._slots, self._clock = slots, clock
        self._lock = threading.Lock()
        self._last_turn: dict[Kind[Any], int] = {}
        self._turns = 0
        self._waiting_since: dict[Priority, float] = {}
        self._exam_until = -math.inf
        self._last_was_most_urgent = True
        self._in_background = 0

    def take(self, heads: Sequence[Head]) -> Head | None:
        """Call `give_back` when the job has ended."""
        with self._lock:
            now, classes = self._clock(), {head.priority for head in heads}
            if Priority.SITTING in classes:
                self._exam_until = now + EXAM_SECONDS
            # Background work may keep a slot for long, and cannot be put out of it.
            most_in_background = 1 if now < self._exam_until else max(1, self._slots - 1)
            if Priority.SITTING in classes or self._in_background >= most_in_background:
                classes.discard(Priority.BACKGROUND)
            self._waiting_since = {it: self._waiting_since.get(it, now) for it in classes}
            if not classes:
                return None
            overdue = [it for it, since in self._waiting_since.items() if now - since >= PATIENCE_SECONDS]
            # Never twice in a row: when jobs are slow, a class is overdue at every turn.
            priority = max(overdue) if overdue and self._last_was_most_urgent else min(classes)
            self._last_was_most_urgent = priority == min(classes)
            del self._waiting_since[priority]
            head = min((head for head in heads if head.priority == priority), key=self._order)
            self._turns += 1
            self._last_turn[head.kind] = self._turns
            self._in_background += priority == Priority.BACKGROUND
            return head

    def give_back(self, head: Head) -> None:
        with self._lock:
            self._in_background -= head.priority == Priority.BACKGROUND

    def _order(self, head: Head) -> tuple[int, ...]:
        """Kinds that stand in one line go by rank. Other kinds take turns, so that none starves."""
        line = head.kind.model.line(head.priority)
        if len(line) > 1:
            return 1, head.rank, line.index(head.kind.model)
        return 0, self._last_turn.get(head.kind, 0)
