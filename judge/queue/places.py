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
    # This is right also for a job that came after the queue was read.
    return bisect.bisect_left(read_queue(job), _entry(job)) + 1 if has_place(job) else None


def place_as_last_read(job: Job) -> int | None:
    """For a job whose row was read a while ago: None if it was not in the queue. An event loop may call this."""
    entries = _entries  # another thread may replace them
    ahead = bisect.bisect_left(entries, own := _entry(job))
    return ahead + 1 if entries[ahead : ahead + 1] == [own] else None


def are_stale() -> bool:
    return time.monotonic() >= _stale_at


def has_place(job: Job) -> bool:
    return job.status == Status.QUEUED and len(job.line(job.priority)) > 1


def _entry(job: Job) -> Entry:
    return job.priority, job.rank, job.line(job.priority).index(type(job)), job.pk


def read_queue(job: Job) -> list[Entry]:
    global _entries, _stale_at
    line = job.line(Priority.LIVE)
    with _lock:
        if are_stale():
            where = f"WHERE status = '{Status.QUEUED}' AND priority < {Priority.BACKGROUND}"
            parts = (f"SELECT priority, rank, {n}, id FROM {table_of(model)} {where}" for n, model in enumerate(line))
            with connection.cursor() as cursor:
                cursor.execute(" UNION ALL ".join(parts))
                _entries = sorted(cursor.fetchall())
            _stale_at = time.monotonic() + FRESH_SECONDS
        return _entries
