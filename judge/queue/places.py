"""Where a job stands in the judge's queue. A process reads the queue once a second at most, however many ask."""

import bisect
import threading
import time

from django.db import connection

from judge.queue.job import Job, Priority, Status
from judge.queue.order import table_of

FRESH_SECONDS = 1

Entry = tuple[int, int, int, int]  # priority, rank, the kind's number in the line, id: the order of claiming

_lock = threading.Lock()
_entries: list[Entry] = []
_stale_at = 0.0


def place_of(job: Job) -> int | None:
    """1 for the next job to start. None once it has started, and for background work, which has no fixed place."""
    if job.status != Status.QUEUED or job.priority == Priority.BACKGROUND:
        return None
    entries, own = _look_up(job)
    return bisect.bisect_left(entries, own) + 1  # right also for a job that came after the queue was read


def place_if_still_queued(job: Job) -> int | None:
    """For a job whose row was read a while ago."""
    entries, own = _look_up(job)
    ahead = bisect.bisect_left(entries, own)
    return ahead + 1 if entries[ahead : ahead + 1] == [own] else None


def _look_up(job: Job) -> tuple[list[Entry], Entry]:
    global _entries, _stale_at
    line = job.line(Priority.LIVE)
    with _lock:
        if time.monotonic() >= _stale_at:
            where = f"WHERE status = '{Status.QUEUED}' AND priority < {Priority.BACKGROUND}"
            parts = (f"SELECT priority, rank, {n}, id FROM {table_of(model)} {where}" for n, model in enumerate(line))
            with connection.cursor() as cursor:
                cursor.execute(" UNION ALL ".join(parts))
                _entries = sorted(cursor.fetchall())
            _stale_at = time.monotonic() + FRESH_SECONDS
        return _entries, (job.priority, job.rank, line.index(type(job)), job.pk)
