"""Handle a job in its own language, and note its end: in the log, and in memory until the worker's next report."""

import collections
import contextlib
import logging
import socket
import threading
import uuid
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.utils import timezone, translation

from judge.log_subject import Subject, about
from judge.queue.job import Job, Priority

PROCESS_NAME = f"{socket.gethostname()[:100]}-{uuid.uuid4().hex[:8]}"
MOST_TIMINGS = 200  # for each class

log = logging.getLogger(__name__)


class Tally:
    """What one queue's worker has finished since this process started."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counts: collections.Counter[tuple[str, str]] = collections.Counter()
        self._timings = {it: collections.deque[list[int]](maxlen=MOST_TIMINGS) for it in Priority}

    def add(self, job: Job, outcome: str, finished_at: datetime, wait_ms: int, work_ms: int) -> None:
        with self._lock:
            self._counts[str(job._meta.model_name), outcome] += 1
            self._timings[Priority(job.priority)].append([int(finished_at.timestamp()), wait_ms, work_ms])

    def fields(self) -> dict[str, Any]:
        """Those of a `WorkerReport`."""
        with self._lock:
            return {
                "finished": [[*key, count] for key, count in self._counts.items()],
                "timings": [[int(it), *timing] for it, timings in self._timings.items() for timing in timings],
            }


TALLIES: dict[str, Tally] = collections.defaultdict(Tally)


@contextlib.contextmanager
def handling(job: Job, queue_name: str) -> Iterator[None]:
    started_at = timezone.now()
    with about(Subject(job)), translation.override(job.locale):
        log.debug("Attempt %d is in the hands of %s.", job.attempt, PROCESS_NAME)
        try:
            yield
        except Exception as error:
            log.warning("Attempt %d was cut off by %s.", job.attempt, type(error).__name__)
            raise
        if job.done:
            _note_finish(job, queue_name, started_at)
        else:
            log.info("Attempt %d ended before the job did.", job.attempt)


def _note_finish(job: Job, queue_name: str, started_at: datetime) -> None:
    finished_at, outcome = job.finished_at or timezone.now(), str(getattr(job, "verdict", "") or "done")
    wait_ms, work_ms = (
        _ms(getattr(job, "requeued_at", None) or job.created_at, started_at),
        _ms(started_at, finished_at),
    )
    TALLIES[queue_name].add(job, outcome, finished_at, wait_ms, work_ms)
    facts = {"verdict": outcome, "wait_ms": wait_ms, "work_ms": work_ms, "worker": PROCESS_NAME, "attempt": job.attempt}
    log.log(logging.WARNING if outcome == "SE" else logging.INFO, "Finished.", extra={"facts": facts})


def _ms(start: datetime, end: datetime) -> int:
    return max(0, round((end - start).total_seconds() * 1000))  # two machines' clocks may differ
