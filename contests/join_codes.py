"""A course's join code, which enrols a student, and lets a newcomer sign up."""

import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.forms import JoinForm
from accounts.joining import ALPHABET, folded, may_guess
from accounts.models import User
from contests.models import Course, Membership
from contests.roles import require_teacher

HALF = 5  # letters on each side of the dash: 50 bits in all


class TooManyGuesses(ValidationError):
    pass


def new_code() -> str:
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(HALF)) for _ in range(2))


def renew_code(user: User, course: Course) -> None:
    """The old one stops working. It opens a course that was closed."""
    _set_code(user, course, new_code())


def close_code(user: User, course: Course) -> None:
    _set_code(user, course, None)


def course_of_code(request: HttpRequest, user: User, code: str) -> Course:
    course = _course_with(code)
    if not may_guess(request, "wrong_course_code", right=bool(course), user=user):
        raise TooManyGuesses({"code": _("Too many wrong codes. Try again in a minute.")})
    if not course:
        raise ValidationError({"code": _("No course that is open to join has this code. Ask your teacher for it.")})
    return course


def join(request: HttpRequest, user: User, code: str) -> Membership:
    """Someone who is in the course already keeps their role."""
    return Membership.objects.get_or_create(course=course_of_code(request, user, code), user=user)[0]


class SignUpForm(JoinForm):
    """Takes a course's code as well as the site's."""

    course: Course | None = None

    def admits(self, code: str) -> bool:
        self.course = _course_with(code)
        return bool(self.course) or super().admits(code)

    def custom_signup(self, request: HttpRequest, user: Any) -> None:
        if self.course:
            self.course.memberships.create(user=user)


def _course_with(code: str) -> Course | None:
    letters = folded(code).upper()
    if len(letters) != 2 * HALF or not set(letters) <= set(ALPHABET):
        return None
    return Course.objects.filter(join_code=f"{letters[:HALF]}-{letters[HALF:]}", archived=False).first()


def _set_code(user: User, course: Course, code: str | None) -> None:
    require_teacher(user, course)
    course.join_code = code
    course.save(update_fields=["join_code"])
