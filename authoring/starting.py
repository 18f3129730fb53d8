"""What the authors' tools do alike before they start a job, or act on its result."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Manager
from django.utils.translation import gettext as _

from accounts.models import User
from problems.models import Problem

KEPT = 5  # of each tool's jobs, for each problem


def locked_problem(user: User, pk: int, wish: str) -> Problem:
    """As it now stands. Call this in a transaction."""
    if not (problem := Problem.objects.managed_by(user).select_for_update().filter(pk=pk).first()):
        raise PermissionDenied(_("Only the problem's teacher may {wish}.").format(wish=wish))
    return problem


def make_room(jobs: Manager[Any]) -> None:
    """For one more, among a problem's jobs of one tool."""
    jobs.filter(pk__in=list(jobs.order_by("-pk").values_list("pk", flat=True)[KEPT - 1 :])).delete()
