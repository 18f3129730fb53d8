"""The checks with which the actions on work begin."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.models import Visitor
from contests.models import Contest
from contests.standpoint import seat_of


def require_teacher(user: Visitor, contest: Contest) -> None:
    if not seat_of(user, contest).manages:
        raise PermissionDenied(_("This is for the teachers."))


def require_staff(user: Visitor, contest: Contest) -> None:
    if not seat_of(user, contest).is_staff:
        raise PermissionDenied(_("This is for the teachers and assistants."))
