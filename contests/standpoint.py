"""A user's place in every course and contest. The visibility rules for problems, submissions and help start here."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import connection
from django.db.models import F, Q
from django.utils.functional import cached_property

from accounts.models import User, Visitor
from contests.models import Contest, Membership, Participation, Task
from contests.models.courses import CourseRole
from contests.models.watched import Changes
from contests.seats import Seat

# A request has a user object of its own. A stream or a job keeps one, and another process may change the rows.
FRESH_SECONDS = 1


class Standpoint:
    def __init__(self, user: Visitor) -> None:
        self._user = user
        self._change, self._stale_at = Changes.latest, time.monotonic() + FRESH_SECONDS
        # Every submission pays for this several times, so it is one statement and skips the ORM.
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT course_id, role FROM {Membership._meta.db_table} WHERE user_id = %s UNION ALL "
                f"SELECT NULL, NULL WHERE EXISTS (SELECT 1 FROM {Contest._meta.db_table} WHERE course_id IS NULL)",
                [user.pk],
            )
            self._ties = cursor.fetchall()
        self.roles: dict[int, str] = {course: self._at_most(role) for course, role in self._ties if course}

    @property
    def is_fresh(self) -> bool:
        return self._change == Changes.latest and time.monotonic() < self._stale_at

    @cached_property
    def seats(self) -> dict[int, Seat]:
        """By contest, in those that the user may know of. A superuser's others come from `seat_in`."""
        if not self._ties:
            return {}
        contests = Contest.objects.filter(Q(course__in=self.roles) | Q(course=None)).defer("description").order_by()
        own = {it.contest_id: it for it in Participation.objects.filter(user=self._user.pk).order_by()}
        if moment := getattr(self._user, "_moment", None):
            # Never before a start that overtook the request, or its submission would step around the sitting.
            moment = max([moment, *(it.started_at for it in own.values() if it.started_at)])
        seats = (
            Seat(contest, self._role_in(contest), own.get(contest.pk), bool(vars(contest)["archived"]), moment)
            for contest in contests.annotate(archived=F("course__archived"))
        )
        return {seat.contest.pk: seat for seat in seats if seat.is_staff or seat.contest.published}

    def seat_in(self, contest: Contest) -> Seat:
        """The caller has found the contest through `visible_to`."""
        return self.seats.get(contest.pk) or Seat(contest, CourseRole.TEACHER if self._user.is_superuser else None)

    def contests_where(self, holds: Callable[[Seat], bool]) -> list[int]:
        return [pk for pk, seat in self.seats.items() if holds(seat)]

    def sees_results_of(self, contest_id: int) -> bool:
        if seat := self.seats.get(contest_id):
            return seat.sees_results
        return self._user.is_superuser or not Contest.objects.withheld_from(self._user).filter(pk=contest_id).exists()

    @property
    def sitting_since(self) -> datetime | None:
        """When the user started the exam or contest that they sit now; the later one, of two."""
        sat = (seat.participation for seat in self.seats.values() if seat.is_sitting)
        return max((it.started_at for it in sat if it and it.started_at), default=None)

    def _role_in(self, contest: Contest) -> str | None:
        if not isinstance(self._user, User):
            return None
        if self._user.is_superuser:
            return CourseRole.TEACHER
        if contest.course_id:
            return self.roles[contest.course_id]
        return CourseRole.TEACHER if self._user.is_teacher and contest.owner_id == self._user.pk else CourseRole.STUDENT

    def _at_most(self, role: str) -> str:
        """Someone who is no longer a teacher of the site teaches none of its courses."""
        return (
            CourseRole.STUDENT if role == CourseRole.TEACHER and not getattr(self._user, "is_teacher", False) else role
        )


def standpoint_of(user: Visitor) -> Standpoint:
    known: Standpoint | None = getattr(user, "_standpoint", None)
    if not (known and known.is_fresh):
        setattr(user, "_standpoint", known := Standpoint(user))  # noqa: B010
    return known


@contextmanager
def as_at(user: User, moment: datetime | None) -> Iterator[None]:
    """The user's seats stand at that moment: a request that waits for its turn must not miss a deadline by it."""
    vars(user).update(_moment=moment, _standpoint=None)
    try:
        yield
    finally:
        vars(user).update(_moment=None, _standpoint=None)


def seat_of(user: Visitor, contest: Contest) -> Seat:
    return standpoint_of(user).seat_in(contest)


def problems_opened_to(user: Visitor) -> Q:
    """The problems that the user sees through a contest, whether they are published or not."""
    contests = standpoint_of(user).contests_where(lambda seat: seat.sees_problems)
    return Q(pk__in=Task.objects.filter(contest__in=contests).values("problem")) if contests else Q()
