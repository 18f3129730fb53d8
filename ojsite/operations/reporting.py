"""A worker's report on itself. It is written at its sweeps, so no job waits for it."""

import contextlib
import threading
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import Error
from django.utils import timezone

from judge.handling import PROCESS_NAME, TALLIES
from judge.models import WorkerReport
from judge.queue.queues import JUDGE
from judge.queue.worker import Worker
from judge.remote.fitness import FITNESS
from judge.station import STATION
from ojsite import __version__

REPEAT_SECONDS = 8  # when nothing has changed
KEPT = timedelta(hours=1)


class Reporter:
    def __init__(self, worker: Worker) -> None:
        self.stopped = False
        self._worker = worker
        self._written: dict[str, Any] = {}
        self._due = 0.0
        self._lock = threading.Lock()  # or a sweep that is under way could write over the last word

    def __call__(self) -> None:
        with self._lock:
            self._report()

    def _report(self) -> None:
        queue, now = self._worker.queue, timezone.now()
        fields = TALLIES[queue.name].fields() | {
            "slots": self._worker.slots,
            "busy": self._worker.busy,
            "trouble": STATION.hindrance if queue is JUDGE else FITNESS.trouble,
            "languages": [it for it, fault in STATION.faults.items() if not fault] if queue is JUDGE else [],
            "stopped": self.stopped,
        }
        if fields == self._written and time.monotonic() < self._due:
            return
        if not self._written:  # only a start adds a row, so this keeps the table small
            WorkerReport.objects.filter(seen_at__lt=now - KEPT).delete()
        key = f"{queue.name}@{PROCESS_NAME}"
        WorkerReport(key=key, name=PROCESS_NAME, queue=queue.name, version=__version__, seen_at=now, **fields).save()
        self._written, self._due = fields, time.monotonic() + REPEAT_SECONDS


@contextlib.contextmanager
def reporting(worker: Worker) -> Iterator[None]:
    worker.add_chore(report := Reporter(worker))
    try:
        yield
    finally:
        report.stopped = True
        with contextlib.suppress(Error):  # the database may be gone first; the worker then shows as silent
            report()
