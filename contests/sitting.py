"""Start an exam or a contest, and hand it in. Doing either twice changes nothing."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from contests.models import Contest
from contests.seats import Phase, Seat
from contests.standpoint import seat_of, standpoint_of


@transaction.atomic
def start(user: User, contest: Contest) -> Seat:
    seat = _own_seat(user, contest)
    if seat.has_started:
        return seat
    if not seat.may_start:
        why = _("“{contest}” has not opened yet.") if seat.phase == Phase.UPCOMING else _("“{contest}” has closed.")
        raise ValidationError(why.format(contest=contest))
    for other in standpoint_of(user).seats.values():
        # Each start hides what the student wrote before it, which would be their answers to that exam.
        if other.is_sitting and other.contest.kind == Contest.Kind.EXAM:
            raise ValidationError(_("Hand in “{contest}” first.").format(contest=other.contest))
    contest.participations.get_or_create(user=user)
    contest.participations.filter(user=user, started_at=None).update(started_at=seat.now)
    return seat_of(user, contest)


@transaction.atomic
def hand_in(user: User, contest: Contest) -> Seat:
    list(contest.participations.select_for_update().filter(user=user))  # its time is after every submission under way
    seat = _own_seat(user, contest)
    if not seat.has_started:
        raise ValidationError(_("You have not started “{contest}”.").format(contest=contest))
    if seat.is_sitting:
        contest.participations.filter(user=user, handed_in_at=None).update(handed_in_at=seat.now)
    return seat_of(user, contest)


def _own_seat(user: User, contest: Contest) -> Seat:
    seat = replace(seat_of(user, contest), moment=timezone.now())
    if not seat.is_student:
        raise PermissionDenied(_("Teachers and assistants do not take part."))
    if not seat.is_timed:
        raise ValidationError(_("Homework is neither started nor handed in as a whole. Submit to its problems."))
    return seat
