"""Set a task's points by hand, excuse a student from a work, and lift either. Assistants may do all of it."""

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from contests.models import Contest
from contests.work_roles import require_staff
from judge.counting import students_of
from problems.models import Problem
from teaching.grades.work import DIGITS
from teaching.models import Override
from teaching.models.overrides import REASON_LENGTH, REPLACED
from teaching.typed import checked, checked_text


def overrides_in(actor: User, contest: Contest) -> QuerySet[Override]:
    """The whole history, the newest first. Reasons are for staff alone."""
    require_staff(actor, contest)
    return contest.overrides.select_related("user", "problem").defer("problem__statement", "problem__editorial")


def override(
    actor: User, contest: Contest, student: User, problem: Problem, points: float | str | None, reason: str
) -> Override:
    """The points stand as they are given: no late penalty, rejudge or later submission changes them."""
    require_staff(actor, contest)
    if not (task := contest.tasks.filter(problem=problem).first()):
        raise ValidationError({"problem": _("That problem is not a part of “{contest}”.").format(contest=contest)})
    given = checked("points", forms.FloatField(min_value=0, max_value=task.points), points)
    return _record(actor, contest, student, problem, abs(round(given, DIGITS)), reason)


def excuse(actor: User, contest: Contest, student: User, reason: str) -> Override:
    """The work then has no part in the student's total."""
    require_staff(actor, contest)
    return _record(actor, contest, student, None, None, reason)


def lift(actor: User, override: Override, reason: str) -> Override:
    """Lifting it again changes nothing."""
    require_staff(actor, override.contest)
    _lift(actor, Override.objects.filter(pk=override.pk), checked_text("reason", reason, REASON_LENGTH))
    override.refresh_from_db()
    return override


@transaction.atomic
def _record(
    actor: User, contest: Contest, student: User, problem: Problem | None, points: float | None, reason: str
) -> Override:
    reason = checked_text("reason", reason, REASON_LENGTH)
    # The lock makes two graders take turns.
    if not students_of(contest).filter(pk=student.pk).select_for_update(no_key=True, of=["self"]):
        raise ValidationError({"user": _("That user is not a student in “{contest}”.").format(contest=contest)})
    history = contest.overrides.filter(user=student, problem=problem)
    if sent_before := history.filter(lifted_at=None, points=points, reason=reason, set_by=actor).first():
        return sent_before
    _lift(actor, history, REPLACED)
    return contest.overrides.create(
        user=student, problem=problem, points=points, reason=reason, set_by=actor, set_by_name=actor.username
    )


def _lift(actor: User, overrides: QuerySet[Override], reason: str) -> None:
    overrides.filter(lifted_at=None).update(lifted_at=timezone.now(), lifted_by_name=actor.username, lift_reason=reason)
