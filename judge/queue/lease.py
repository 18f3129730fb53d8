"""A worker's hold on one job. Every write is conditional on it, so a job gets exactly one result."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from judge.queue import events
from judge.queue.job import Job, Status

LEASE = timedelta(seconds=30)
MOST_FAILURES = 3
SUSPECT_LOSSES = 2
MOST_LOSSES = 5

J = TypeVar("J", bound=Job)


class LeaseLost(Exception):
    """The job was requeued, rejudged or deleted while this worker ran it."""


class Lease(Generic[J]):
    def __init__(self, job: J, *, only_if_expired: bool = False) -> None:
        self.job = job
        # A sweep writes in the holder's place, unless the holder has just renewed.
        self._condition = {"lease_until": job.lease_until} if only_if_expired else {}

    def claim(self) -> bool:
        return self._write(
            Status.QUEUED, status=Status.RUNNING, attempt=self.job.attempt + 1, lease_until=timezone.now() + LEASE
        )

    def save(self, **fields: Any) -> None:
        """Write progress to the row and to `self.job`, and tell whoever is watching."""
        if not self._write(Status.RUNNING, **fields):
            raise LeaseLost(self.job.key)

    def finish(self, **fields: Any) -> None:
        self.save(status=Status.DONE, lease_until=None, finished_at=timezone.now(), **fields)

    def renew(self) -> None:
        self._row(Status.RUNNING).update(lease_until=timezone.now() + LEASE)

    def release(self) -> None:
        """Put the job back, through no fault of its own."""
        self.save(status=Status.QUEUED, lease_until=None, losses=0)

    def fail(self, give_up: Callable[["Lease[J]"], None]) -> None:
        """Put the job back, unless its work keeps raising."""
        if self.job.failures + 1 < MOST_FAILURES:
            self.save(status=Status.QUEUED, lease_until=None, failures=self.job.failures + 1)
        else:
            give_up(self)

    @property
    def is_suspect(self) -> bool:
        """Whether the job may be what kills its workers. A worker runs only one such job at a time."""
        return self.job.losses >= SUSPECT_LOSSES

    def stand_trial(self) -> None:
        """A suspect's loss is counted as it starts, so that one that was only waiting for its turn is not blamed."""
        self.save(losses=self.job.losses + 1)

    def recover(self, give_up: Callable[["Lease[J]"], None]) -> None:
        """Put back the job of a worker that is gone, unless workers keep dying while it is their only suspect."""
        if self.job.losses < MOST_LOSSES:
            self.save(status=Status.QUEUED, lease_until=None, losses=self.job.losses + (not self.is_suspect))
        else:
            give_up(self)

    def _write(self, present_status: Status, **fields: Any) -> bool:
        if not self._row(present_status).update(**fields):
            return False
        for name, value in fields.items():
            setattr(self.job, name, value)
        events.publish(self.job)
        return True

    def _row(self, status: Status) -> QuerySet[J]:
        rows = type(self.job)._default_manager
        return rows.filter(pk=self.job.pk, attempt=self.job.attempt, status=status, **self._condition)
