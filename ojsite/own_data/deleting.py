"""Delete an account. Most rows go by their foreign keys; this also removes what refers to it in other ways."""

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from aiassist.models import Explanation, Trace
from contests.enrolling import teachers_of
from contests.models import Course
from contests.models.courses import CourseRole
from contests.roles import lock
from contests.standpoint import standpoint_of
from teaching.replay.forgetting import forget


def why_needed(user: User) -> list[str]:
    """What would be left with nobody to look after it."""
    reasons = []
    if user.is_superuser and not User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk).exists():
        reasons.append(_("{user} is the site's last superuser. Make somebody else one first.").format(user=user))
    if owned := user.problems.count():
        reasons.append(
            _("{user} owns {owned:,} problem(s). A superuser can give those to another owner.").format(
                user=user, owned=owned
            )
        )
    for course in _taught_by(user):
        if not teachers_of(course).exclude(user=user).exists():
            reasons.append(
                _("{user} is the only teacher of {course}. Add another one first.").format(user=user, course=course)
            )
    return reasons


def refusals_for(user: User) -> list[str]:
    """Why users may not delete themselves now."""
    if standpoint_of(user).sitting_since:
        return [_("You cannot delete your account while you sit an exam or a contest.")]
    for seat in standpoint_of(user).seats.values():
        # It would leave no trace of who has read the problems, and a new account would get a new clock.
        if seat.is_timed and seat.has_started and seat.contest.course_id and not (seat.is_over or seat.archived):
            return [_("You can delete your account once “{work}” is over for everyone.").format(work=seat.contest)]
    return why_needed(user)


def delete_own_account(user: User) -> None:
    """The door has confirmed that it is the user who asks."""
    if refusals := refusals_for(user):
        raise ValidationError(refusals)
    delete_account(user)


def delete_account(user: User) -> None:
    pk = str(user.pk)
    with transaction.atomic():
        # Two superusers, or two teachers of a course, who leave at once must not each count on the other.
        rivals = Q(pk=user.pk) | Q(is_superuser=True) if user.is_superuser else Q(pk=user.pk)
        list(User.objects.select_for_update().filter(rivals).order_by("pk").values_list("pk"))
        for course in _taught_by(user):
            lock(course)
        if reasons := why_needed(user):
            raise ValidationError(reasons)
        # A teacher may have asked for one. Its trace is then the teacher's, and quotes the student.
        explanations = Explanation.objects.filter(submission__user=user)
        Trace.objects.filter(kind=Explanation._meta.label_lower, job_id__in=explanations.values("pk")).delete()
        LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=pk).delete()
        forget(user)
        User.objects.filter(pk=user.pk).delete()
    # They open nothing any more, but allauth notes in them the name or address that was typed.
    for key in [it.pk for it in Session.objects.iterator() if it.get_decoded().get(SESSION_KEY) == pk]:
        Session.objects.filter(pk=key).delete()


def _taught_by(user: User) -> list[Course]:
    return list(Course.objects.filter(memberships__user=user, memberships__role=CourseRole.TEACHER).order_by("pk"))
