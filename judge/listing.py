"""Count and page through the submissions that a user sees, exactly, and from indexes alone.

A teacher sees rows on several grounds, each of which has its index. Asked for all at once, a database reads the rows.
"""

from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from judge.models import Submission
from problems.models import Problem

NEWEST_FIRST = {(), ("-id",), ("-pk",)}


class Listing:
    """For a paginator. `found` is some of what is visible to the user; `rows` says what to load of one page of it."""

    def __init__(self, found: QuerySet[Submission], user: User, rows: QuerySet[Submission]) -> None:
        self._found, self._user, self._rows = found, user, rows

    def count(self) -> int:
        return sum(count for _, count in self._parts)

    def __getitem__(self, page: slice) -> QuerySet[Submission]:
        if not self._parts:
            return self._rows.none()
        if (order := self._found.query.order_by) not in NEWEST_FIRST:
            return self._rows.filter(pk__in=list(self._found.values_list("pk", flat=True)[page])).order_by(*order)
        first, *others = (part for part, _ in self._parts)
        ids, count = first.union(*others, all=True) if others else first, self.count()
        start, stop, _ = page.indices(count)
        # To reach a page, the database passes over all before it, so it starts from the nearer end.
        ids = (
            ids.order_by("-id")[start:stop]
            if start <= count - stop
            else ids.order_by("id")[count - stop : count - start]
        )
        return self._rows.filter(pk__in=list(ids)).order_by("-id")

    @cached_property
    def _parts(self) -> list[tuple[QuerySet[Submission, int], int]]:
        """The ids and their count for each ground, less those of earlier grounds. Empty parts are left out."""
        parts, rest = [], self._found.order_by().values_list("id", flat=True)
        for ground in Submission.objects.grounds_of(self._user):
            parts.append(rest.filter(ground))
            rest = rest.exclude(ground)
        return [(part, count) for part in parts if (count := part.count())]


def problems_listed_for(user: User) -> QuerySet[Problem]:
    """Those that have a submission which the user sees."""
    if (grounds := Submission.objects.grounds_of(user)) == [Q()]:
        return Problem.objects.filter(Exists(Submission.objects.filter(problem=OuterRef("pk"))))
    parts = (Q(pk__in=Submission.objects.filter(it).values("problem").distinct()) for it in grounds)
    return Problem.objects.filter(Q(*parts, _connector=Q.OR))
