"""Make, change, archive and delete a course."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from accounts.models import User
from contests.invitations import pass_on
from contests.join_codes import new_code
from contests.models import Course
from contests.models.courses import CourseRole
from contests.roles import lock, require_teacher

EDITABLE = ("name", "term", "description", "archived")


def require_site_teacher(user: User) -> None:
    if not user.is_teacher:
        raise PermissionDenied(_("Only teachers may make a course."))


@transaction.atomic
def create_course(user: User, **fields: Any) -> Course:
    require_site_teacher(user)
    course = Course(join_code=new_code())
    _fill(course, fields)
    course.save()
    course.memberships.create(user=user, role=CourseRole.TEACHER)
    return course


def edit_course(user: User, course: Course, **fields: Any) -> Course:
    require_teacher(user, course)
    course.save(update_fields=_fill(course, fields))
    return course


@transaction.atomic
def delete_course(user: User, course: Course) -> None:
    """With its work, and the accounts that its rosters made, where nobody has used them or enrolled them elsewhere."""
    require_teacher(user, course)
    lock(course)
    invited = list(course.invitations.unused().values_list("user", flat=True))
    try:
        course.delete()
        User.objects.filter(pk__in=invited, memberships=None).delete()
    except ProtectedError:
        raise ValidationError(_("This course has submissions, so it cannot be deleted. Archive it instead.")) from None
    pass_on(invited)


def _fill(course: Course, fields: dict[str, Any]) -> list[str]:
    given = [name for name in EDITABLE if name in fields]
    for name in given:
        setattr(course, name, fields[name])
    course.clean_fields()
    return given
