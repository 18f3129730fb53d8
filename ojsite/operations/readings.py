"""Read how the site is doing. All but the disk comes from the database, so every process reads the same."""

import shutil
from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.zones import site_day
from aiassist.llm.budget import site_caps
from aiassist.models import DailyUse
from judge import availability
from judge.engine.verdicts import Verdict
from judge.models import Submission, WorkerReport
from judge.queue.queues import QUEUES
from ojsite.operations.backlog import RECENT, read_backlogs
from ojsite.operations.concerns import concerns_of
from ojsite.operations.shapes import Disk, FailedSubmission, ModelUse, Readings, State, WorkerState

GONE_SHOWN = timedelta(minutes=5)
ERRORS_SHOWN = timedelta(days=7)
MOST_ERRORS_SHOWN = 20
MOST_ERRORS_COUNTED = 1000
CAUSE_CHARS = 300


def operations(user: User) -> Readings:
    if not user.is_superuser:
        raise PermissionDenied(_("Only a superuser may see how the site is doing."))
    readings = read()
    # While a superuser sits an exam, others' submissions are closed to them too.
    listed = Submission.objects.visible_to(user).filter(pk__in=[it.id for it in readings.system_errors])
    visible = set(listed.values_list("pk", flat=True))
    return replace(readings, system_errors=[it for it in readings.system_errors if it.id in visible])


def read() -> Readings:
    now = timezone.now()
    reports = list(WorkerReport.objects.filter(seen_at__gt=now - RECENT).order_by("-queue", "name"))
    errors = Submission.objects.filter(verdict=Verdict.SE).order_by("-finished_at")
    latest = errors.filter(finished_at__gt=now - ERRORS_SHOWN)[:MOST_ERRORS_SHOWN]
    columns = "pk", "problem__title", "language", "finished_at", "fault", "message"
    used, caps = DailyUse.objects.filter(day=site_day()).first() or DailyUse(), site_caps()
    disk = shutil.disk_usage(settings.OJ_DATA_DIR)
    readings = Readings(
        read_at=now,
        trouble=availability.trouble(),
        queues=[backlog for queue in QUEUES.values() for backlog in read_backlogs(queue, reports, now)],
        workers=[_worker(report, now) for report in reports if report.seen_at > now - GONE_SHOWN],
        recent_system_errors=errors.filter(finished_at__gt=now - RECENT)[:MOST_ERRORS_COUNTED].count(),
        system_errors=[_error(*row) for row in latest.values_list(*columns)],
        model_use=ModelUse(
            configured=bool(settings.OJ_LLM_SERVERS),
            requests=used.requests,
            tokens=used.prompt_tokens + used.completion_tokens,
            request_cap=caps.requests if caps else None,
            token_cap=caps.tokens if caps else None,
        ),
        disk=Disk(disk.free, disk.total),
    )
    return replace(readings, concerns=concerns_of(readings))


def _worker(report: WorkerReport, now: datetime) -> WorkerState:
    if report.stopped:
        state = State.STOPPED
    elif report.seen_at < now - availability.SILENCE:
        state = State.SILENT
    else:
        state = State.TROUBLED if report.trouble else State.WORKING
    last_finish = max((finished_at for _priority, finished_at, *_times in report.timings), default=None)
    return WorkerState(
        report.name,
        report.queue,
        state,
        report.version,
        report.slots,
        busy=0 if state in (State.STOPPED, State.SILENT) else report.busy,
        seen_seconds_ago=max(0, (now - report.seen_at).total_seconds()),
        finished_seconds_ago=None if last_finish is None else max(0, now.timestamp() - last_finish),
        trouble="" if report.stopped else report.trouble,
        languages=report.languages,
        finished={(kind, outcome): count for kind, outcome, count in report.finished},
    )


def _error(pk: int, problem: str, language: str, finished_at: datetime, fault: str, message: str) -> FailedSubmission:
    url = reverse("admin:judge_submission_change", args=[pk])
    return FailedSubmission(pk, url, problem, language, finished_at, (fault or message)[:CAUSE_CHARS])
