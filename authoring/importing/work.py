"""The work of an import job. Each outcome is saved with its problem, so a job that runs again goes on from there."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import islice

from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from authoring.importing import uploads
from authoring.importing.finishing import Finisher, take_or_refuse
from authoring.models.imports import Import, ImportedPackage, ImportResult
from judge.queue import events
from judge.queue.job import Priority, Status
from judge.queue.lease import Lease, LeaseLost
from judge.queue.queues import JUDGE, Kind, NotNow
from judge.station import STATION
from problems.importing import Importer, Outcome
from problems.packages.finding import find_packages
from problems.packages.formats import Found
from problems.packages.text import storable

TURN_SECONDS = 1.0
TURN_PER_SEARCH = 4  # finding its place again takes a job time too, which must stay a small share of the whole
EVENT_SECONDS = 0.2


class ImportKind(Kind[Import]):
    def claim(self, priority: Priority) -> Lease[Import] | None:
        # By id, an import that has just given way would come first again.
        while job := Import.objects.filter(status=Status.QUEUED).order_by("waiting_since").first():
            if (lease := Lease(job)).claim():
                return lease
        return None


def import_upload(lease: Lease[Import]) -> None:
    job = lease.job
    if not (job.user.is_teacher and job.user.is_active):
        return _finish(lease, _("You are no longer a teacher."))
    diary = Diary(lease)
    finisher = Finisher(STATION, _offers, diary.announce)
    begun, turn_end = time.monotonic(), None
    for file, found in islice(_packages_of(job), diary.count, None):
        if turn_end is None:
            turn_end = time.monotonic() + max(TURN_SECONDS, TURN_PER_SEARCH * (time.monotonic() - begun))
        elif time.monotonic() > turn_end and JUDGE.waiting():
            lease.save(waiting_since=timezone.now(), package="", stage="")
            return lease.release()
        diary.announce(pgettext("a package", "Reading"), package=_text(found.name))
        record = partial(diary.record, file)
        take_or_refuse(Importer(job.user, job.publish, job.overwrite, "upload", finisher.prepare, record), found)
    return _finish(lease)


def give_up(lease: Lease[Import]) -> None:
    error = _("The judge failed several times, so the import stopped there. The site's log has more.")
    if lease.job.package:
        error = _("The judge failed several times on {package}, so the import stopped there. The site's log has more.")
    _finish(lease, error.format(package=lease.job.package))


class Diary:
    """Writes a job's progress, for as long as this worker holds the job."""

    def __init__(self, lease: Lease[Import]) -> None:
        self._job, self._next_event = lease.job, 0.0
        self.count = lease.job.packages.count()

    def announce(self, stage: str, **fields: str) -> None:
        self._write(stage=_text(stage), **fields)
        # An event makes each watcher read every outcome again. One that is left out is made up for by polling.
        if time.monotonic() > self._next_event:
            self._next_event = time.monotonic() + EVENT_SECONDS * (1 + self.count / 200)
            events.publish(self._job)

    @transaction.atomic
    def record(self, file: str, outcome: Outcome) -> None:
        self._write(failures=0, losses=0)  # only failures on one and the same package end a job
        row = ImportedPackage(job=self._job, file=file, name=_text(outcome.name), result=ImportResult.REFUSED)
        row.errors, row.notes = list(map(_text, outcome.errors)), list(map(_text, outcome.notes))
        if problem := outcome.problem:
            row.result = ImportResult.CREATED if outcome.created else ImportResult.UPDATED
            row.problem, row.title, row.published = problem, problem.title, problem.published
            action = ADDITION if outcome.created else CHANGE
            LogEntry.objects.log_actions(
                self._job.user_id, [problem], action, _("Imported {name}.").format(name=row.name)
            )
        row.save()
        self.count += 1

    def _write(self, **fields: object) -> None:
        job = self._job
        if not Import.objects.filter(pk=job.pk, attempt=job.attempt, status=Status.RUNNING).update(**fields):
            raise LeaseLost(job.key)
        vars(job).update(fields)


def _offers(language: str) -> bool:
    if STATION.trouble:
        raise NotNow
    return STATION.faults.get(language) == ""


def _packages_of(job: Import) -> Iterator[tuple[str, Found]]:
    for index, name in enumerate(job.files):
        for found in find_packages(uploads.path_of(job, index), name):
            yield name, found


def _finish(lease: Lease[Import], error: str = "") -> None:
    lease.finish(package="", stage="", error=error)
    uploads.remove(lease.job)


def _text(from_package: str) -> str:
    return storable(from_package.encode(errors="replace"))


IMPORTS = ImportKind(Import, import_upload, give_up)
