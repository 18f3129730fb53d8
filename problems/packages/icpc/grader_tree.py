"""The tests as the legacy default grader sees them: a tree in which each folder reduces its children's results."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from statistics import fmean
from typing import Any, Literal

from problems.packages.icpc.metadata import words
from problems.packages.icpc.settings import Settings
from problems.packages.icpc.shares import points_in
from problems.packages.tree import PackageError

REDUCERS: dict[str, Any] = {"sum": math.fsum, "avg": fmean, "min": min, "max": max}
VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
FLAGS = {*REDUCERS, *VERDICT_MODES, "ignore_sample", "accept_if_any_accepted"}


@dataclass(frozen=True)
class Node:
    """A folder or, with no children, a test."""

    name: str
    children: list["Node"] = field(default_factory=list)
    test_points: float = 0
    reducer: str = "sum"
    breaks: bool = False  # at the first child that is rejected
    always_accepts: bool = False
    accepts_any: bool = False

    @cached_property
    def tests(self) -> list[str]:
        return [name for child in self.children for name in child.tests] if self.children else [self.name]

    @cached_property
    def points(self) -> float:
        """The score where every test passes."""
        return REDUCERS[self.reducer]([child.points for child in self.children]) if self.children else self.test_points

    @cached_property
    def can_score(self) -> bool:
        """Not the same as having `points`: a minimum that breaks off early may be higher than the whole one."""
        return any(child.can_score for child in self.children) or self.test_points > 0

    @cached_property
    def accepted(self) -> Literal["always", "if all pass", "otherwise"]:
        if self.always_accepts:
            return "always"
        kinds = {child.accepted for child in self.children} or {"if all pass"}
        if kinds == {"always"} or (kinds == {"if all pass"} and not (self.accepts_any and len(self.children) > 1)):
            return "always" if "always" in kinds else "if all pass"
        return "otherwise"

    @cached_property
    def keeps_score(self) -> bool:
        """Whether it is sure to be accepted whenever it has points."""
        if not self.children or not self.can_score or self.accepted == "always":
            return True
        if self.accepts_any or self.reducer == "min" or len(self.children) == 1:
            return all(child.keeps_score for child in self.children)
        return False


class Planter:
    def __init__(self, settings: Settings, overrides: dict[str, str], validator_scores: bool) -> None:
        """`overrides` are settings from problem.yaml, where the oldest packages have them."""
        self._settings, self._overrides, self._validator_scores = settings, overrides, validator_scores

    def flags(self, folder: str) -> list[str]:
        flags = words(self._settings.inherited(folder, "grader_flags"))
        if unknown := set(flags) - FLAGS:
            raise PackageError(f"{self._settings.place(folder)}: grader_flags has the unknown flag {min(unknown)!r}.")
        return flags

    def most(self, folder: str) -> str:
        return (words(self._get(folder, "range", "")) or ["inf"])[-1]

    def plant(self, folder: str, names: list[str], *, counts: bool = True) -> Node:
        place, flags, depth = self._settings.place(folder), self.flags(folder), len(folder.split("/")) if folder else 0
        on_reject = str(self._get(folder, "on_reject", "break")).lower()
        if on_reject not in ("break", "first_error", "continue", "grade"):
            raise PackageError(f"{place}: on_reject must be break or continue.")
        reducer = next((flag for flag in reversed(flags) if flag in REDUCERS), "sum")
        mode = next((flag for flag in reversed(flags) if flag in VERDICT_MODES), "")
        runs = [list(run) for _, run in groupby(names, lambda name: _step(name, depth))]
        children = []
        for run in runs:
            path, is_test = _step(run[0], depth)
            if is_test:
                points = self._test_points(folder, len(runs) if reducer == "sum" else 1) if counts else 0
                children.append(Node(path, test_points=points))
            else:
                ignored = path == "sample" and "ignore_sample" in flags
                children.append(self.plant(path, run, counts=counts and not ignored))
        breaks = on_reject in ("break", "first_error")
        return Node(folder, children, 0, reducer, breaks, mode == "always_accept", "accept_if_any_accepted" in flags)

    def _get(self, folder: str, key: str, default: str) -> Any:
        return self._overrides.get(key) or self._settings.inherited(folder, key, default)

    def _test_points(self, folder: str, summands: int) -> float:
        place = self._settings.place(folder)
        if str(self._get(folder, "reject_score", "0")).strip("+-.0"):
            raise PackageError(f"{place}: a reject_score other than 0 cannot be judged.")
        points = points_in(self._get(folder, "accept_score", "1"), "accept_score", place)
        if not self._validator_scores:
            return points
        most = points_in(self.most(folder), "range", place)
        if summands > 1 and most and not math.isclose(points * summands, most, rel_tol=1e-4):
            raise PackageError(
                f"{place}: a sum of the validator's scores cannot be judged without the most that one test gives."
                " Write that as accept_score, and the sum as the end of range."
            )
        return most / summands


def _step(name: str, depth: int) -> tuple[str, bool]:
    """The path of the child that a test is, or is in, and whether it is that child itself."""
    parts = name.split("/")
    return "/".join(parts[: depth + 1]), len(parts) == depth + 1
