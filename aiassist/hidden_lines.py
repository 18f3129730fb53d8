"""The ration of lines that hidden tests found. A program can be written so that such a line spells out a test.

One is reserved before an experiment runs, and kept only if it finds something. So past the ration nothing is run, and
neither the reply nor its timing can show whether a line would have been found.
"""

from datetime import date

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from aiassist.models import Inquiry
from judge.queue.job import Status
from judge.queue.lease import Lease
from judge.queue.rationing import take_turns
from problems.models import Problem

PER_DAY = 5


def left_today(user: User, problem: Problem) -> int | None:
    """None for someone who has no ration."""
    if not _is_rationed(user, problem):
        return None
    told = _inquiries(user, problem, timezone.localdate()).values_list("hidden_lines", flat=True)
    return max(0, PER_DAY - sum(map(len, told)))


def reserve(lease: Lease[Inquiry]) -> bool:
    """A reservation counts only while its job runs, so a worker that dies loses nobody a line."""
    job, problem = lease.job, lease.job.explanation.submission.problem
    if not _is_rationed(job.user, problem):
        return True
    with transaction.atomic():
        take_turns(job.user)
        same_day = _inquiries(job.user, problem, timezone.localdate(job.created_at))
        rows = same_day.values_list("hidden_lines", "reserved", "status")
        if sum(len(told) + (reserved and status == Status.RUNNING) for told, reserved, status in rows) >= PER_DAY:
            return False
        lease.save(reserved=True)
    return True


def _is_rationed(user: User, problem: Problem) -> bool:
    return settings.OJ_RATE_LIMITS and not problem.is_managed_by(user)


def _inquiries(user: User, problem: Problem, day: date) -> QuerySet[Inquiry]:
    return Inquiry.objects.filter(user=user, explanation__submission__problem=problem, created_at__date=day)
