"""What the actions on a course ask of the one who acts."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.models import User
from contests.models import Course


def require_teacher(user: User, course: Course) -> None:
    if not Course.objects.managed_by(user).filter(pk=course.pk).exists():
        raise PermissionDenied(_("Only the course's teachers may do this."))


def require_staff(user: User, course: Course) -> None:
    if not Course.objects.staffed_by(user).filter(pk=course.pk).exists():
        raise PermissionDenied(_("This is for the teachers and assistants."))


def lock(course: Course) -> None:
    """Within a transaction: changes to one course's people take turns."""
    list(Course.objects.select_for_update(no_key=True).filter(pk=course.pk).values_list("pk"))
