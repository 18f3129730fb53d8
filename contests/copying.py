"""Copy a course to a new term."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from contests.courses import create_course
from contests.enrolling import teachers_of
from contests.models import Contest, Course, Membership, Task
from contests.models.contests import YEARS
from contests.models.courses import CourseRole
from contests.roles import require_teacher
from problems.models import Problem


def first_day_of(course: Course) -> date | None:
    """When its first work opens, in the active zone."""
    opens_at = course.contests.aggregate(first=models.Min("opens_at"))["first"]
    return opens_at and timezone.localdate(opens_at)


def tasks_left_out(user: User, course: Course) -> models.QuerySet[Task]:
    """Those whose problems the user could not set: a colleague lent them for one term, or has withdrawn them."""
    may_set = Q(problem__published=True) | Q(problem__in=Problem.objects.managed_by(user))
    return Task.objects.filter(contest__course=course).exclude(may_set).select_related("contest", "problem")


@transaction.atomic
def copy_course(user: User, course: Course, name: str, term: str = "", first_day: date | None = None) -> Course:
    """Its staff, work and tasks, with every date moved as far as the first. Nothing of its students comes along."""
    require_teacher(user, course)
    old_first_day = first_day_of(course)
    if old_first_day and not (first_day and first_day.year in YEARS):
        raise ValidationError(
            {"first_day": _("Give the day on which the first work opens, in the years 2000 to 2199.")}
        )
    shift = first_day - old_first_day if first_day and old_first_day else timedelta()
    copy = create_course(user, name=name, term=term, description=course.description)
    staff = (teachers_of(course) | course.memberships.filter(role=CourseRole.ASSISTANT)).exclude(user=user)
    Membership.objects.bulk_create(Membership(course=copy, **_settings_of(it, "course")) for it in staff)
    left_out = set(tasks_left_out(user, course))
    for contest in course.contests.prefetch_related("tasks"):
        twin = Contest(course=copy, owner=user, **_settings_of(contest, "course", "owner"))
        tasks = [it for it in contest.tasks.all() if it not in left_out]
        twin.published &= len(tasks) == len(contest.tasks.all())
        try:
            twin.opens_at, twin.due_at = shifted(contest.opens_at, shift), shifted(contest.due_at, shift)
            if twin.due_at <= twin.opens_at:  # it falls in the hour that the clocks skip or repeat
                twin.due_at = twin.opens_at + (contest.due_at - contest.opens_at)
            twin.save()
        except OverflowError:
            raise ValidationError(
                {"first_day": _("The dates of “{contest}” cannot be moved that far.").format(contest=contest)}
            ) from None
        Task.objects.bulk_create(
            Task(contest=twin, position=at, **_settings_of(it, "contest", "position")) for at, it in enumerate(tasks)
        )
    return copy


def shifted(moment: datetime, days: timedelta) -> datetime:
    """To the same time on the wall clock of the active zone, which is how Python adds to a local time."""
    return (timezone.localtime(moment) + days).astimezone(UTC)


def _settings_of(row: models.Model, *but: str) -> dict[str, Any]:
    """What a teacher set. What happened since, such as a release or a reveal, is in fields that are not editable."""
    fields = [it for it in row._meta.concrete_fields if it.editable and not it.primary_key and it.name not in but]
    return {it.attname: getattr(row, it.attname) for it in fields}
