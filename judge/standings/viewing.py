"""Which board a user sees, and the end of the freeze. The caller finds the contest through `visible_to`."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Visitor
from contests.models import Contest
from contests.seats import Seat
from contests.standpoint import seat_of
from contests.work_roles import require_staff
from judge.standings.boards import Board, Row, View, board_of, row_of
from judge.standings.ceremony import Ceremony, ceremony_of
from judge.standings.records import record_of
from judge.standings.sharing import Reading, reading_of

CLOCK_STEP = timedelta(seconds=5)  # those who started together share a board

T = TypeVar("T")


@dataclass(frozen=True)
class Sight:
    board: Board
    own: Row | None  # the user's true results, with no rank
    _reading: Reading

    def shared(self, name: Hashable, make: Callable[[Board], T]) -> T:
        """What `make` gives is kept for all who see the same board."""
        return self._reading.once((name, self.board.view), lambda: make(self.board))


def sight_of(user: Visitor, contest: Contest, *, public: bool = False) -> Sight:
    """Staff see the true board, unless they ask for the public one."""
    if not (seat := seat_of(user, contest)).sees_board:
        raise PermissionDenied(_why_not(seat))
    view = View(bool(contest.freezes_at) and (public or not seat.is_staff), _time_used(seat))
    reading = reading_of(contest)
    record = reading.record
    own = next((row_of(record, it) for it in record.entrants if it.user == user.pk), None)
    return Sight(reading.once(view, lambda: board_of(record, view)), own, reading)


def ceremony_for(user: Visitor, contest: Contest) -> Ceremony:
    """It changes nothing, so it can be rehearsed, and shown again after the reveal."""
    require_staff(user, contest)
    _check_revealable(contest)
    return ceremony_of(record_of(contest))


@transaction.atomic
def reveal(user: Visitor, contest: Contest) -> None:
    """Show everyone the true board. Doing it twice changes nothing."""
    if not seat_of(user, contest).manages:
        raise PermissionDenied(_("Only a teacher may reveal the results."))
    contest.lock()
    _check_revealable(contest)
    if not contest.revealed_at:
        contest.revealed_at = timezone.now()
        contest.save(update_fields=["revealed_at"])


def _check_revealable(contest: Contest) -> None:
    if not contest.freeze_minutes:
        raise ValidationError(_("“{contest}” has no freeze.").format(contest=contest))
    if timezone.now() < contest.ends_at:
        raise ValidationError(_("“{contest}” is not over for everyone yet.").format(contest=contest))


def _time_used(seat: Seat) -> timedelta | None:
    if seat.contest.duration_minutes and seat.is_sitting:
        return (seat.now - seat.window.starts_at) // CLOCK_STEP * CLOCK_STEP
    return None


def _why_not(seat: Seat) -> str:
    if seat.contest.kind != Contest.Kind.CONTEST:
        return _("Only teachers and assistants see the board of homework or an exam.")
    if seat.contest.is_withheld:
        return _("The board opens when the results are released.")
    if seat.now < seat.contest.opens_at:
        return _("The board opens with the contest.")
    return _("Everyone has a clock of their own here, so the board opens when you start, or when the contest is over.")
