"""Find the course or contest of an address: 404 for whoever may not know of it, 403 for whoever lacks the role."""

from typing import Any, Literal

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import Visitor
from contests.models import Contest, Course
from contests.models.contests import ContestQuerySet
from contests.models.courses import CourseQuerySet

Needs = Literal["anyone", "staff", "teacher"]


def find_course(user: Visitor, pk: int | str, needs: Needs = "anyone") -> Course:
    return _find(Course.objects.all(), user, pk, needs)


def find_contest(user: Visitor, pk: int | str, needs: Needs = "anyone") -> Contest:
    return _find(Contest.objects.select_related("course"), user, pk, needs)


def _find(rows: CourseQuerySet | ContestQuerySet, user: Visitor, pk: int | str, needs: Needs) -> Any:
    found = get_object_or_404(rows.visible_to(user), pk=pk)
    allowed = {"staff": rows.staffed_by, "teacher": rows.managed_by}.get(needs)
    if allowed and not allowed(user).filter(pk=pk).exists():
        raise PermissionDenied(
            _("This is for the teachers.") if needs == "teacher" else _("This is for the teachers and assistants.")
        )
    return found
