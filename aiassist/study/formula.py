"""Mastery of one topic, from what a student did on its problems. Problems that they never tried play no part."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.utils.functional import cached_property
from django.utils.translation import pgettext_lazy

WEIGHTS = {"easy": 1.0, "": 1.0, "medium": 1.5, "hard": 2.25}
# What is left of a problem's credit after each kind of help. Only the strongest counts.
KEPT_AFTER = {"explanation": 0.9, "hint": 0.8, "chat": 0.8, "explain": 0.6, "fix": 0.4, "editorial": 0.2, "full": 0.1}
MOST_FAILURES = 5
HALF_LIFE_DAYS = 90
NEXT_BEST = 0.7  # so that no number of copied solutions adds up to mastery
CAUTION = 0.6  # so that one easy problem does not either
DOUBT_PER_FAILURE = 0.35
WEAK_BELOW, STRONG_FROM = 0.4, 0.7
SOLVED_FOR_A_CATEGORY = 5  # one hard problem does not make anyone strong in all of mathematics


class State(StrEnum):
    UNTRIED = "untried"
    WEAK = "weak"
    LEARNING = "learning"
    STRONG = "strong"

    @property
    def label(self) -> str:
        return str(_LABELS[self])


_LABELS = {
    State.UNTRIED: pgettext_lazy("mastery", "Not tried"),
    State.WEAK: pgettext_lazy("mastery", "Weak"),
    State.LEARNING: pgettext_lazy("mastery", "Learning"),
    State.STRONG: pgettext_lazy("mastery", "Strong"),
}


@dataclass(frozen=True)
class Record:
    """A student's work on one problem. Failures and help are those before the first acceptance."""

    difficulty: str = ""
    solved: bool = False
    best_share: float = 0  # of the points, among the failures
    failures: int = 0
    help: frozenset[str] = frozenset()
    scored_days_ago: float = 0  # the latest acceptance, or else the best score
    failed_days_ago: float = 0

    @cached_property
    def was_hard(self) -> bool:
        return not self.solved or self.failures >= 2 or self.kept <= KEPT_AFTER["explain"]

    @property
    def kept(self) -> float:
        return min((KEPT_AFTER[kind] for kind in self.help), default=1)

    @cached_property
    def credit(self) -> float:
        earned = 1 if self.solved else self.best_share / 2
        cost = 1 + min(self.failures, MOST_FAILURES) / 5
        return WEIGHTS[self.difficulty] * earned * self.kept * _freshness(self.scored_days_ago) / cost

    @cached_property
    def doubt(self) -> float:
        doubt = DOUBT_PER_FAILURE * min(self.failures, MOST_FAILURES) * _freshness(self.failed_days_ago)
        return doubt if self.solved else 2 * doubt


def value_of(records: Sequence[Record], *, is_category: bool = False) -> float | None:
    """From 0 to 1, or None where nothing was tried."""
    if not records:
        return None
    credits = sorted((record.credit for record in records), reverse=True)
    credit = sum(each * NEXT_BEST**rank for rank, each in enumerate(credits))
    solved = sum(record.solved for record in records)
    doubt = sum(record.doubt for record in records) / max(1, solved)
    least = 0.01 if credit else 0.0  # rounding must not turn a solved problem into nothing
    most = (
        STRONG_FROM - 0.04 * (SOLVED_FOR_A_CATEGORY - solved) if is_category and solved < SOLVED_FOR_A_CATEGORY else 1
    )
    return round(min(max(credit / (credit + CAUTION + doubt), least), most), 2)


def state_of(value: float | None) -> State:
    if value is None:
        return State.UNTRIED
    return State.WEAK if value < WEAK_BELOW else State.LEARNING if value < STRONG_FROM else State.STRONG


def _freshness(days: float) -> float:
    """It falls from 1 towards a half."""
    return float(0.5 + 0.5 * 0.5 ** (max(days, 0) / HALF_LIFE_DAYS))
