"""Which contest a submission goes to. A student need not say, and cannot step around one that they are in."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User, Visitor
from contests.models import Contest, Task
from contests.seats import Seat
from contests.standpoint import standpoint_of
from problems.models import Problem

NOT_STARTED = gettext_lazy("This problem is a part of “{contest}”. Start that first.")
CLOSED = gettext_lazy("“{contest}” has closed for you, so this was not submitted.")
WITHHELD = gettext_lazy(
    "This problem is a part of “{contest}”, which takes no more submissions from you until its results are released."
)


def seats_with(user: Visitor, problem: Problem) -> list[Seat]:
    """The student's seats in the contests that hold the problem and have opened, the most pressing first.

    They all stand at one moment, which is also the time of a submission that goes to one of them.
    """
    now, standpoint = timezone.now(), standpoint_of(user)
    seats = {pk: replace(it, moment=it.moment or now) for pk, it in standpoint.seats.items() if it.is_student}
    begun = [pk for pk, it in seats.items() if not it.archived and it.contest.opens_at <= it.now]
    holding = Task.objects.filter(problem=problem, contest__in=begun).values_list("contest", flat=True) if begun else ()
    return sorted((seats[pk] for pk in holding), key=_urgency)


def seat_for(user: User, problem: Problem, wanted: Contest | None = None) -> Seat | None:
    """None for plain practice. `wanted` chooses between contests that are open at the same time.

    Homework that has closed still gets the submission, which does not count unless an extension is granted later.
    """
    seats = seats_with(user, problem)
    if wanted and all(seat.contest != wanted for seat in seats) and not standpoint_of(user).seat_in(wanted).is_staff:
        raise ValidationError(
            {"contest": _("“{contest}” does not take submissions to this problem from you.").format(contest=wanted)}
        )
    if is_open := [seat for seat in seats if seat.is_open]:
        choices = [seat for seat in is_open if not any(_overrules(other, seat) for other in is_open)]
        return next((seat for seat in choices if seat.contest == wanted), choices[0])
    for seat in seats:
        # Strangers to an open contest are not kept from the site's published problems.
        if seat.contest.is_withheld and (seat.has_started or seat.contest.course_id) and not seat.may_start:
            raise PermissionDenied(WITHHELD.format(contest=seat.contest))
        if seat.may_start and (seat.contest.course_id or seat.contest == wanted):
            raise PermissionDenied(NOT_STARTED.format(contest=seat.contest))
        if seat.contest == wanted and seat.is_timed and not seat.may_practise:
            raise PermissionDenied(CLOSED.format(contest=seat.contest))
    closed = [seat for seat in seats if not seat.is_timed]
    return next((seat for seat in closed if seat.contest == wanted), closed[0] if closed else None)


def hold_open(user: User, seat: Seat) -> None:
    """Within a transaction: a submission takes turns with handing in, which another tab may have done just now."""
    own = seat.contest.participations.select_for_update().filter(user=user)
    if (handed_in_at := own.values_list("handed_in_at", flat=True).first()) and handed_in_at <= seat.now:
        raise PermissionDenied(CLOSED.format(contest=seat.contest))


def _overrules(seat: Seat, other: Seat) -> bool:
    """Whether a submission to the other would step around a sitting, or tell a result that this one withholds."""
    if seat.is_timed:
        return Contest.Kind.values.index(seat.contest.kind) > Contest.Kind.values.index(other.contest.kind)
    # Not across courses, or one teacher's homework would take the answers that are meant for another's.
    tells = not (other.is_timed or other.contest.is_withheld)
    return seat.contest.is_withheld and tells and seat.contest.course_id == other.contest.course_id


def _urgency(seat: Seat) -> tuple[bool, int, float]:
    away = abs((seat.window.closes_at - seat.now).total_seconds())
    return not seat.is_open, -Contest.Kind.values.index(seat.contest.kind), away
