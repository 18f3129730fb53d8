"""Turn the outcomes of tests into a score: a test yields a fraction, and a group reduces fractions."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum

from judge.engine.verdicts import Outcome, Verdict
from problems.packages.rules import Group

FULL_MARKS = 100
DECIMALS = 6

# Each is given a fraction and a share for every test. The shares add up to 1.
REDUCTIONS: dict[str, Callable[[Sequence[float], Sequence[float]], float]] = {
    "min": lambda fractions, _: min(fractions),
    "max": lambda fractions, _: max(fractions),
    "sum": lambda fractions, shares: fsum(a * b for a, b in zip(fractions, shares, strict=True)),
}


@dataclass(frozen=True)
class GroupScore:
    name: str
    points: float
    score: float
    verdict: Verdict | None  # None where a group that it needs has failed


def max_score_of(groups: Sequence[Group]) -> float:
    return round(fsum(group.points for group in groups), DECIMALS) if groups else FULL_MARKS


class Tally:
    """Tests are given as their group and their weight, and are known by their index."""

    def __init__(self, groups: Sequence[Group], tests: Sequence[tuple[str, float]]) -> None:
        self._groups, self._tests = {group.name: group for group in groups}, tests
        self.max_score = max_score_of(groups)
        self._members: dict[str, list[int]] = defaultdict(list)
        for index, (name, _) in enumerate(tests):
            self._members[name].append(index)
        self._weights = {name: fsum(tests[index][1] for index in members) for name, members in self._members.items()}
        self._fractions: dict[int, float] = {}
        self._first_failures: dict[str, Verdict] = {}  # by group, in the order in which they happened
        self._settled: set[str] = set()  # groups whose score no further test can change
        self._blocked: set[str] = set()

    def matters(self, index: int) -> bool:
        """Whether the test could still change the score."""
        if not self._groups:
            return not self._first_failures
        name = self._tests[index][0]
        return name not in self._settled and name not in self._blocked

    def add(self, index: int, outcome: Outcome) -> None:
        name = self._tests[index][0]
        if outcome.verdict != Verdict.AC and name not in self._first_failures:
            self._first_failures[name] = outcome.verdict
            for other in self._groups.values():
                if any(need in self._first_failures or need in self._blocked for need in other.needs):
                    self._blocked.add(other.name)
        if group := self._groups.get(name):
            self._fractions[index] = self._fraction(index, group, outcome)
            # Until a test has failed, the rest still decide the verdict, and whether other groups count.
            if group.rule == "min" and not self._fractions[index] and name in self._first_failures:
                self._settled.add(name)

    @property
    def groups(self) -> list[GroupScore]:
        return [self._group_score(group) for group in self._groups.values()]

    @property
    def score(self) -> float:
        if not self._groups:
            return 0 if self._first_failures else FULL_MARKS
        return round(fsum(self._earned(group) for group in self._groups.values()), DECIMALS)

    @property
    def verdict(self) -> Verdict:
        """That of the first failed test, unless the failures cost nothing."""
        if self.score == self.max_score:
            return Verdict.AC
        return next(iter(self._first_failures.values()), Verdict.AC)

    def _share(self, index: int) -> float:
        name, weight = self._tests[index]
        return weight / self._weights[name] if self._weights[name] else 1 / len(self._members[name])

    def _fraction(self, index: int, group: Group, outcome: Outcome) -> float:
        fraction = outcome.fraction
        if outcome.points is not None and (most := group.points * (self._share(index) if group.rule == "sum" else 1)):
            fraction = outcome.points / most
        return float(outcome.verdict == Verdict.AC) if fraction is None else min(max(fraction, 0), 1)

    def _earned(self, group: Group) -> float:
        if group.name in self._blocked or not (members := self._members[group.name]):
            return 0
        fractions = [self._fractions.get(index, 0) for index in members]
        if min(fractions) == 1:
            return group.points  # exactly, however the shares were rounded
        return group.points * REDUCTIONS[group.rule](fractions, [self._share(index) for index in members])

    def _group_score(self, group: Group) -> GroupScore:
        earned = self._earned(group)
        verdict = self._first_failures.get(group.name, None if group.name in self._blocked else Verdict.AC)
        return GroupScore(group.name, round(group.points, DECIMALS), round(earned, DECIMALS), verdict)
