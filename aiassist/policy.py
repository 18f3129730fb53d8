"""The help rule: what a user may ask about a problem, and read again later."""

from dataclasses import dataclass

from accounts.models import User, Visitor
from problems.models import Help, Problem

LEVELS = [level for level in Help.values if level != Help.NONE]

_REASONS = {
    Help.NONE.value: "The teacher has turned AI help off for this problem.",
    Help.HINT.value: "The teacher allows only explained verdicts and hints for this problem.",
    Help.EXPLAIN.value: "The teacher does not allow full solutions for this problem.",
    Help.FULL.value: "",
}


@dataclass(frozen=True)
class Offers:
    explanation: bool
    levels: list[str]  # of a solve, which also needs a model: see `aiassist.llm.providers`
    reason: str  # why something is left out, or an empty string


def offers(user: Visitor, problem: Problem) -> Offers:
    if not isinstance(user, User):
        return Offers(False, [], "Sign in to get help.")
    if problem.is_managed_by(user):
        return Offers(True, list(LEVELS), "")
    if not problem.published:
        return Offers(False, [], "This problem is not open.")
    levels = LEVELS[: Help.values.index(problem.help_level)]
    return Offers(bool(levels), levels, _REASONS[problem.help_level])
