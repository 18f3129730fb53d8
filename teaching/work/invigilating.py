"""Who has started, extensions, and the release of withheld results."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from contests.models import Contest, Participation
from contests.models.courses import CourseRole
from contests.seats import Phase, Seat
from contests.work_roles import require_staff, require_teacher
from teaching.work.rules import faults_of_time


def students_of(contest: Contest) -> QuerySet[User]:
    """A course's students; in an open contest, those who have started."""
    students = contest.course.students() if contest.course else User.objects.filter(participations__contest=contest)
    return students.order_by("username")


def attendance(user: User, contest: Contest) -> list[tuple[User, Seat]]:
    require_staff(user, contest)
    own = {it.user_id: it for it in contest.participations.select_related("extended_by")}
    return [(student, _seat(contest, own.get(student.pk))) for student in students_of(contest)]


@transaction.atomic
def extend(
    user: User, contest: Contest, student: User, *, reason: str, due_at: datetime | None = None, extra_minutes: int = 0
) -> Seat:
    """In place of any earlier extension."""
    own = _participation(user, contest, student)
    own.due_at, own.extra_minutes, own.reason, own.extended_by = due_at, extra_minutes, reason.strip(), user
    own.clean_fields()
    if not own.reason:
        raise ValidationError({"reason": _("Say why, for the record.")})
    if not own.is_extended:
        raise ValidationError(_("Give a due time, or extra minutes."))
    if due_at and (faults := dict(faults_of_time("due_at", due_at))):
        raise ValidationError(dict(faults))
    if due_at and due_at <= contest.due_at:
        raise ValidationError({"due_at": _("An extension must end after everyone's due time.")})
    own.save(update_fields=["due_at", "extra_minutes", "reason", "extended_by"])
    return _seat(contest, own)


@transaction.atomic
def take_back_extension(user: User, contest: Contest, student: User) -> Seat:
    own = _participation(user, contest, student)
    own.due_at, own.extra_minutes, own.reason, own.extended_by = None, 0, "", None
    own.save(update_fields=["due_at", "extra_minutes", "reason", "extended_by"])
    contest.save(update_fields=["ends_at"])
    return _seat(contest, own)


@transaction.atomic
def let_go_on(user: User, contest: Contest, student: User) -> Seat:
    """Undo a handing in. The student's clock has run on meanwhile."""
    own = _participation(user, contest, student)
    own.handed_in_at = None
    if (seat := _seat(contest, own)).phase == Phase.CLOSED:
        raise ValidationError(_("The time of {student} has run out. Give an extension first.").format(student=student))
    own.save(update_fields=["handed_in_at"])
    return seat


def release_warning(user: User, contest: Contest) -> str:
    """Why it may be too early, or an empty string."""
    if count := sum(seat.phase not in (Phase.HANDED_IN, Phase.CLOSED) for _student, seat in attendance(user, contest)):
        return ngettext(
            "{count:,} student can still submit, and would see their results as they work.",
            "{count:,} students can still submit, and would see their results as they work.",
            count,
        ).format(count=count)
    if not contest.course_id and timezone.now() < contest.due_at:
        return _("Others can still start, and would see their results as they work.")
    return ""


@transaction.atomic
def release(user: User, contest: Contest, *, anyway: bool = False) -> None:
    require_teacher(user, contest)
    contest.lock()
    if not contest.withholds_results:
        raise ValidationError(_("“{contest}” does not withhold its results.").format(contest=contest))
    if contest.released_at:
        return
    if not anyway and (warning := release_warning(user, contest)):
        raise ValidationError({"anyway": warning})
    contest.released_at = timezone.now()
    contest.save(update_fields=["released_at"])


@transaction.atomic
def take_back_release(user: User, contest: Contest) -> None:
    require_teacher(user, contest)
    contest.lock()
    contest.released_at = None
    contest.save(update_fields=["released_at"])


def _participation(user: User, contest: Contest, student: User) -> Participation:
    require_teacher(user, contest)
    contest.lock()  # its end is worked out from all extensions
    if not students_of(contest).filter(pk=student.pk).exists():
        raise ValidationError({"student": _("{student} is not a student here.").format(student=student)})
    return contest.participations.get_or_create(user=student)[0]


def _seat(contest: Contest, own: Participation | None) -> Seat:
    return Seat(contest, CourseRole.STUDENT, own, bool(contest.course and contest.course.archived), timezone.now())
