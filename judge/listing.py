"""Count and page through the submissions that a user sees, exactly, and from indexes alone.

A teacher sees rows on several grounds, each of which has its index. Asked for all at once, a database reads the rows.
"""

from typing import TYPE_CHECKING, Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.functional import cached_property

from accounts.models import User
from judge.models import Submission
from judge.sql import Joined
from problems.models import Problem

if TYPE_CHECKING:
    from numpy.typing import NDArray

NEWEST_FIRST = {(), ("-id",), ("-pk",)}


class Listing:
    """For a paginator. `found` is some of what is visible to the user; `rows` says what to load of one page of it."""

    def __init__(self, found: QuerySet[Submission], user: User, rows: QuerySet[Submission]) -> None:
        self._found, self._grounds, self._rows = found, Submission.objects.grounds_of(user), rows

    def count(self) -> int:
        return self._count

    def __getitem__(self, page: slice) -> QuerySet[Submission]:
        ids, order = self._found.values_list("id", flat=True), self._found.query.order_by
        if order not in NEWEST_FIRST:
            return self._rows.filter(pk__in=list(ids[page])).order_by(*order)
        start, stop, _ = page.indices(count := self._count)
        if len(self._grounds) > 1:
            chosen = self._newest_ids[start:stop].tolist()
        elif start <= count - stop:  # to reach a page, the database passes over all before it
            chosen = ids.order_by("-id")[start:stop]
        else:
            chosen = ids.order_by("id")[count - stop : count - start]
        return self._rows.filter(pk__in=list(chosen)).order_by("-id")

    @cached_property
    def _count(self) -> int:
        return len(self._newest_ids) if len(self._grounds) > 1 else self._found.count()

    @cached_property
    def _newest_ids(self) -> "NDArray[Any]":
        """Each index gives its ids out of order. A database takes ten times as long to sort them."""
        import numpy as np  # a site that only students use does not need it

        parts, rest = [], self._found
        for ground in self._grounds:
            parts.append(rest.filter(ground).aggregate(ids=Joined("id"))["ids"])
            rest = rest.exclude(ground)
        return np.sort(np.fromstring(",".join(filter(None, parts)), np.int64, sep=","))[::-1]


def problems_listed_for(user: User) -> QuerySet[Problem]:
    """Those that have a submission which the user sees."""
    if (grounds := Submission.objects.grounds_of(user)) == [Q()]:
        return Problem.objects.filter(Exists(Submission.objects.filter(problem=OuterRef("pk"))))
    parts = (Q(pk__in=Submission.objects.filter(it).values("problem").distinct()) for it in grounds)
    return Problem.objects.filter(Q(*parts, _connector=Q.OR))
