"""The two queues: which kinds of job are on each, and how a worker is woken."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic

from django.db import connection, transaction
from django.utils import timezone

from judge.queue.job import Priority, Status
from judge.queue.lease import J, Lease, LeaseLost

log = logging.getLogger(__name__)


class NotNow(Exception):
    """Raised by work that must wait for something, such as an engine that is down. It is no failure of the job."""


@dataclass(frozen=True)
class Kind(Generic[J]):
    model: type[J]
    work: Callable[[Lease[J]], None]  # ends with `lease.finish`; runs again from the start if its worker dies
    give_up: Callable[[Lease[J]], None]  # finishes a job whose work keeps failing
    related: tuple[str, ...] = ()  # rows to fetch along with the job

    def claim(self, priority: Priority) -> Lease[J] | None:
        queued = self.model._default_manager.filter(status=Status.QUEUED, priority=priority).order_by("id")
        unused = [f"{path}__editorial" for path in self.related if path.endswith("problem")]
        while job := (queued.select_related(*self.related).defer(*unused) if self.related else queued).first():
            if (lease := Lease(job)).claim():
                return lease
        return None


@dataclass
class Queue:
    name: str
    kinds: list[Kind[Any]] = field(default_factory=list)
    # Set by whatever runs the site. With none, the job waits for a worker's next sweep.
    doorbell: Callable[[], object] | None = None

    def wake(self) -> None:
        """Call after saving a queued row."""
        if self.doorbell:
            transaction.on_commit(self.doorbell, robust=True)

    def waiting(self) -> list[tuple[Priority, Kind[Any]]]:
        """The kinds that have a queued job, each with its most urgent priority.

        Asked after every job, while its verdict is on the way to a user, so it is one statement and skips the ORM.
        """
        tables = [connection.ops.quote_name(kind.model._meta.db_table) for kind in self.kinds]
        with connection.cursor() as cursor:
            parts = [f"(SELECT MIN(priority) FROM {table} WHERE status = '{Status.QUEUED}')" for table in tables]
            cursor.execute(f"SELECT {', '.join(parts)}")
            found = zip(cursor.fetchone(), self.kinds, strict=True)
        return [(Priority(priority), kind) for priority, kind in found if priority is not None]

    def requeue_expired(self) -> None:
        for kind in self.kinds:
            for job in kind.model._default_manager.filter(status=Status.RUNNING, lease_until__lt=timezone.now()):
                log.warning("The worker that held %s is gone.", job.key)
                try:
                    Lease(job, only_if_expired=True).fail(kind.give_up)
                except LeaseLost:
                    continue


JUDGE = Queue("judge")
AI = Queue("ai")
QUEUES = {queue.name: queue for queue in (JUDGE, AI)}
