"""One running turn: what has been gathered for it, and the help rule as it stands now."""

from dataclasses import dataclass
from typing import Any

from aiassist.chat.rule import Rule
from aiassist.models import Turn
from judge.queue.lease import Lease
from problems.models import Problem

MOST_CITATIONS = 8


class Withheld(Exception):
    """The help rule no longer allows the turn. The message is for users."""


@dataclass(frozen=True)
class Note:
    label: str  # our own words
    text: str  # reaches a model only between fences


class Desk:
    def __init__(self, lease: Lease[Turn]) -> None:
        self.lease, self.turn, self.user = lease, lease.job, lease.job.user
        self.problems = list(self.turn.problems.all())  # as it starts: a tool may fetch more
        self.citations: list[dict[str, Any]] = []
        self.results: list[Note] = []
        self.programs_run = 0
        self._rule = Rule(self.user)

    @property
    def rule(self) -> Rule:
        """Up to a second old, which does no harm: whoever reads the turn applies it again."""
        if not self._rule.is_fresh:
            self._rule = Rule(self.user)
        return self._rule

    def filters(self) -> bool:
        """Whether code must be kept from the asker. Once true it stays so. Raises Withheld."""
        if reason := self.rule.why_withheld(self.turn):
            raise Withheld(reason)
        if not self.turn.filtered and self.rule.filters(self.turn):
            self.lease.save(filtered=True, text="")
        return self.turn.filtered

    def hints_only(self) -> bool:
        """Call for each prompt: the turn keeps what the model was last told."""
        if (only := self.rule.allows_only_hints(self.turn)) != self.turn.hints_only:
            self.lease.save(hints_only=only)
        return only

    def fetch(self, problem: Problem) -> None:
        """Call before the model is told anything of a problem, so that its help level holds from then on."""
        self.turn.mentioned.add(problem)
        self.turn.problems.add(problem)

    def cite(self, citation: dict[str, Any]) -> int | None:
        """Its number, or None if the answer has enough."""
        if citation not in self.citations and len(self.citations) < MOST_CITATIONS:
            self.citations.append(citation)
        return self.citations.index(citation) + 1 if citation in self.citations else None

    def notice(self, words: str) -> None:
        if words and words not in self.turn.notice:
            self.lease.save(notice=f"{self.turn.notice} {words}".strip())
