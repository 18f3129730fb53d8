"""The two queues: which kinds of job are on each, and how a worker is woken."""

import contextlib
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from judge.handling import handling
from judge.queue.job import Priority, Status
from judge.queue.lease import J, Lease, LeaseLost
from judge.queue.order import table_of

log = logging.getLogger(__name__)


class NotNow(Exception):
    """Raised by work that must wait for something, such as an engine that is down. It is no failure of the job."""


@dataclass(frozen=True)
class Kind(Generic[J]):
    model: type[J]
    work: Callable[[Lease[J]], None]  # ends with `lease.finish`; runs again from the start if its worker dies
    give_up: Callable[[Lease[J]], None]  # finishes a job whose work keeps failing
    related: tuple[str, ...] = ()  # rows to fetch along with the job

    @property
    def priorities(self) -> list[Priority]:
        """Only what stands in the line of submissions can be a sitter's."""
        return [it for it in Priority if it != Priority.SITTING or len(self.model.line(it)) > 1]

    def claim(self, priority: Priority) -> Lease[J] | None:
        queued = self.model._default_manager.filter(status=Status.QUEUED, priority=priority).order_by("rank", "id")
        unused = [f"{path}__editorial" for path in self.related if path.endswith("problem")]
        while job := (queued.select_related(*self.related).defer(*unused) if self.related else queued).first():
            if (lease := Lease(job)).claim():
                return lease
        return None


class Head(NamedTuple):
    priority: Priority
    kind: Kind[Any]
    rank: int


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

    def waiting(self) -> list[Head]:
        """The first queued job of each kind and class.

        Asked after every job, while its verdict is on the way to a user, so it is one statement and skips the ORM.
        """
        wanted = [(priority, kind) for kind in self.kinds for priority in kind.priorities]
        parts = [
            f"(SELECT MIN(rank) FROM {table_of(kind.model)} WHERE status = '{Status.QUEUED}' AND priority = {priority})"
            for priority, kind in wanted
        ]
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {', '.join(parts)}")
            found = zip(wanted, cursor.fetchone(), strict=True)
        return [Head(priority, kind, rank) for (priority, kind), rank in found if rank is not None]

    def sitter_waits(self) -> bool:
        return any(head.priority == Priority.SITTING for head in self.waiting())

    def requeue_expired(self) -> None:
        self._requeue(lease_until__lt=timezone.now())

    def requeue_running(self) -> None:
        """For a queue's only worker, as it starts: it need not wait for the leases of the process before it."""
        self._requeue()

    def _requeue(self, **conditions: Any) -> None:
        for kind in self.kinds:
            for job in kind.model._default_manager.filter(status=Status.RUNNING, **conditions):
                with handling(job, self.name), contextlib.suppress(LeaseLost):
                    log.warning("The worker that held %s is gone.", job.key)
                    Lease(job, only_if_expired=True).recover(kind.give_up)


JUDGE = Queue("judge")
AI = Queue("ai")
QUEUES = {queue.name: queue for queue in (JUDGE, AI)}
