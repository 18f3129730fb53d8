"""Background jobs that take minutes. Such a job keeps its state in its row, and steps aside when others wait."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any

from judge.queue.job import Priority, Status
from judge.queue.lease import J, Lease
from judge.queue.queues import JUDGE, Kind

TURN_SECONDS = 3
LONGEST_TURN_SECONDS = 20
PROGRESS_SECONDS = 0.5

# Each yields its stage after a piece of work that is in the state, and so is not done again in the next turn.
Steps = Generator[str, None, None]


class TurnTaking(Kind[J]):
    def claim(self, priority: Priority) -> Lease[J] | None:
        """The job that has had the fewest turns goes first. By age, the one that just stepped aside would."""
        queued = self.model._default_manager.filter(status=Status.QUEUED, priority=priority).order_by("attempt", "id")
        return next(filter(Lease.claim, map(Lease, queued.select_related(*self.related)[:10])), None)


def take_turn(lease: Lease[Any], steps: Steps, state: Callable[[], dict[str, Any]]) -> bool:
    """True once the steps have all been taken; otherwise the job is queued again. `state` gives the row's fields."""
    started, turn_seconds, next_report = time.monotonic(), None, 0.0
    with closing(steps):
        for stage in steps:
            now = time.monotonic()
            if turn_seconds is None:
                # Each turn compiles again, which must not be most of it.
                turn_seconds = min(TURN_SECONDS + 3 * (now - started), LONGEST_TURN_SECONDS)
            if now < next_report:
                continue
            lease.save(stage=stage[:200], **state())
            next_report = time.monotonic() + max(PROGRESS_SECONDS, 20 * (time.monotonic() - now))
            if JUDGE.waiting() if now - started >= turn_seconds else JUDGE.sitter_waits():
                break
        else:
            return True
    lease.release()
    return False
