"""What waits and runs in each queue. It reads the index of unfinished jobs, and two rows for each kind and class."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import connection

from judge.models import Submission, WorkerReport
from judge.queue.job import Job, Priority, Status
from judge.queue.order import table_of
from judge.queue.queues import Queue

RECENT = timedelta(minutes=15)


@dataclass(frozen=True)
class Spread:
    median_seconds: float
    p95_seconds: float


@dataclass(frozen=True)
class Backlog:
    queue: str
    priority: str
    queued: int
    running: int
    oldest_wait_seconds: float
    measured: int  # the recently finished jobs behind the two spreads
    wait: Spread | None
    work: Spread | None


def read_backlogs(queue: Queue, reports: list[WorkerReport], now: datetime) -> list[Backlog]:
    models = [kind.model for kind in queue.kinds]
    unfinished = f"status IN ('{Status.QUEUED}', '{Status.RUNNING}') GROUP BY status, priority"
    parts = (
        f"SELECT {n}, status, priority, COUNT(*), MIN(id) FROM {table_of(it)} WHERE {unfinished}"
        for n, it in enumerate(models)
    )
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(parts))
        groups = cursor.fetchall()
    since = (now - RECENT).timestamp()
    timings = [it for report in reports if report.queue == queue.name for it in report.timings if it[1] >= since]
    backlogs = []
    for priority in sorted({it for kind in queue.kinds for it in kind.priorities}):
        queued, running = (
            [(models[n], count, first) for n, *group, count, first in groups if group == [status, priority]]
            for status in (Status.QUEUED, Status.RUNNING)
        )
        oldest = min([now, *(it for model, _, first in queued for it in _queued_times(model, priority, first))])
        own = [(wait_ms, work_ms) for of_class, _, wait_ms, work_ms in timings if of_class == priority]
        backlogs.append(
            Backlog(
                queue.name,
                priority.name.lower(),
                queued=sum(count for _, count, _ in queued),
                running=sum(count for _, count, _ in running),
                oldest_wait_seconds=(now - oldest).total_seconds(),
                measured=len(own),
                wait=spread_of(wait_ms for wait_ms, _ in own),
                work=spread_of(work_ms for _, work_ms in own),
            )
        )
    return backlogs


def spread_of(times_ms: Iterable[int]) -> Spread | None:
    """By nearest rank, so each is a time that some job took."""
    if not (ordered := sorted(times_ms)):
        return None
    return Spread(*(ordered[math.ceil(len(ordered) * percent / 100) - 1] / 1000 for percent in (50, 95)))


def _queued_times(model: type[Job], priority: Priority, first_id: int) -> list[datetime]:
    """The oldest has the lowest id, or among rejudges, whose ids say nothing, is the next to start."""
    rows = model._default_manager.values_list(*["requeued_at"] * (model is Submission), "created_at")
    head = rows.filter(status=Status.QUEUED, priority=priority).order_by("rank", "id")[:1]
    return [row[0] or row[-1] for row in (*rows.filter(pk=first_id), *head)]
