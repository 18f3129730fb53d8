"""What one user may see and do in one contest, now."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.utils import timezone
from django.utils.functional import cached_property

from contests.models import Contest, Participation
from contests.models.courses import STAFF, CourseRole
from contests.windows import Window, window_of


class Phase(StrEnum):
    """Where work stands for a student. For anyone else, where it stands for a student with no extension."""

    UPCOMING = "upcoming"
    READY = "ready"  # waits for the student to start
    OPEN = "open"
    LATE = "late"
    HANDED_IN = "handed_in"
    CLOSED = "closed"


@dataclass(frozen=True)
class Seat:
    contest: Contest
    role: str | None  # None for a visitor who has not signed in
    participation: Participation | None = None
    archived: bool = False
    moment: datetime | None = None  # stops the clock, so that several answers agree

    @property
    def now(self) -> datetime:
        return self.moment or timezone.now()

    @property
    def phase(self) -> Phase:
        now = self.now
        if self.participation and self.participation.handed_in_at:
            return Phase.HANDED_IN
        if self.archived or now >= self.window.closes_at:
            return Phase.CLOSED
        if now < self.contest.opens_at:
            return Phase.UPCOMING
        if self.may_start:
            return Phase.READY
        return Phase.OPEN if now < self.window.due_at else Phase.LATE

    @property
    def manages(self) -> bool:
        return self.role == CourseRole.TEACHER

    @property
    def is_staff(self) -> bool:
        return self.role in STAFF

    @property
    def is_student(self) -> bool:
        return self.role == CourseRole.STUDENT

    @cached_property
    def window(self) -> Window:
        return window_of(self.contest, self.participation)

    @property
    def is_timed(self) -> bool:
        """An exam or a contest, which a student starts and then sits."""
        return self.contest.kind != Contest.Kind.HOMEWORK

    @property
    def has_started(self) -> bool:
        if self.is_timed and not (self.participation and self.participation.started_at):
            return False
        return self.is_student and self.contest.opens_at <= self.now

    @property
    def may_start(self) -> bool:
        return self.is_timed and not self.has_started and self._is_in_time

    @property
    def is_open(self) -> bool:
        """Whether a submission would count."""
        return self.has_started and self._is_in_time

    @property
    def is_sitting(self) -> bool:
        return self.is_timed and self.is_open

    @property
    def is_over(self) -> bool:
        """For everyone."""
        return self.contest.ends_at <= self.now

    @property
    def may_practise(self) -> bool:
        """Not while others still sit it, and not while doing so would give a withheld result away."""
        after = self.is_over if self.is_timed else self.window.closes_at <= self.now
        return self.contest.practice and after and not self.contest.is_withheld

    @property
    def sees_problems(self) -> bool:
        return self.is_staff or self.is_open or self.may_practise

    @property
    def knows_tasks(self) -> bool:
        """Their titles, and what was said of them. Whoever has started has seen them, even if they are closed again."""
        return self.sees_problems or self.has_started

    @property
    def sees_results(self) -> bool:
        return self.is_staff or not self.contest.is_withheld

    @property
    def sees_board(self) -> bool:
        """With personal clocks, it would tell someone who has yet to start which problems are easy."""
        is_public = self.contest.kind == Contest.Kind.CONTEST and self.contest.opens_at <= self.now
        in_turn = self.has_started or self.is_over or not self.contest.duration_minutes
        return self.is_staff or (is_public and in_turn and self.sees_results)

    @property
    def _is_in_time(self) -> bool:
        return self.is_student and not self.archived and self.window.counts(self.now)
