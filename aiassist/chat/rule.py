"""The help rule, for a turn that may speak of any number of problems. It is asked anew at every use."""

import re
from collections.abc import Collection
from functools import cached_property

from django.core.exceptions import PermissionDenied

from accounts.models import User
from aiassist import policy
from aiassist.models import Turn
from aiassist.visibility import why_withheld
from contests.standpoint import standpoint_of
from problems.models import Help, Problem

SITTING = "There is no chat while you sit an exam or a contest."
CLOSED = "This answer is about a problem that is not open."


def refuse_sitters(user: User) -> None:
    if standpoint_of(user).sitting_since:
        raise PermissionDenied(SITTING)


class Rule:
    """As it stands at one moment. It remembers its answers, so make a new one for each read."""

    def __init__(self, user: User) -> None:
        self._user = user
        self._all_full: dict[frozenset[int], bool] = {}
        self._all_visible: dict[frozenset[int], bool] = {}
        self._offers: dict[int, policy.Offers] = {}

    @cached_property
    def forbids_solutions(self) -> bool:
        return policy.solutions_forbidden(self._user)

    def filters(self, turn: Turn) -> bool:
        if turn.filtered or turn.mode == Turn.Mode.DIAGNOSE or self.forbids_solutions:
            return True
        return not self.allows_solutions_of(_mentioned(turn))

    def allows_solutions_of(self, ids: Collection[int]) -> bool:
        if (key := frozenset(ids)) and key not in self._all_full:
            self._all_full[key] = policy.with_full_solutions(self._user).filter(pk__in=key).count() == len(key)
        return self._all_full.get(key, True)

    def why_withheld(self, turn: Turn) -> str:
        """An empty string while the asker may read the answer, filtered or not."""
        if standpoint_of(self._user).sitting_since:
            return SITTING
        if not self.allows_solutions_of(ids := _mentioned(turn)):
            if not self._sees(ids):
                return CLOSED
            editorials = {citation.get("problem") for citation in turn.citations}
            for problem in turn.problems.all():
                # An editorial is a full solution even in words, which the filter would let through.
                needed = Help.FULL if problem.slug in editorials else Help.HINT
                if needed not in (offered := self._offers_for(problem)).levels:
                    return offered.reason
        if turn.submission and not (offered := policy.offers_on(turn.submission, self._user)).explanation:
            return offered.reason
        rests_on = turn.explanation or turn.solve
        return why_withheld(rests_on) if rests_on else ""

    def _sees(self, ids: frozenset[int]) -> bool:
        if ids not in self._all_visible:
            self._all_visible[ids] = Problem.objects.visible_to(self._user).filter(pk__in=ids).count() == len(ids)
        return self._all_visible[ids]

    def _offers_for(self, problem: Problem) -> policy.Offers:
        if problem.pk not in self._offers:
            self._offers[problem.pk] = policy.offers(self._user, problem)
        return self._offers[problem.pk]


def problems_named(user: User, text: str) -> list[int]:
    """By slug or by title. Not those that the user cannot see: the filter's notice would tell that they exist."""
    said = _spelling(text)
    rows = Problem.objects.visible_to(user).values_list("pk", "slug", "title")
    return [pk for pk, *names in rows if any(name.strip() and name in said for name in map(_spelling, names))]


def _spelling(text: str) -> str:
    """Words between single spaces. Chinese has none, so each of its characters is a word."""
    return " " + " ".join(re.findall(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+", text.casefold())) + " "


def _mentioned(turn: Turn) -> frozenset[int]:
    return frozenset(problem.pk for problem in turn.mentioned.all())
