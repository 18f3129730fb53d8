"""All that a problem says about how a program is judged, apart from its tests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import IO, TypeVar

from judge.engine import compare
from judge.engine.code import Code
from judge.engine.functions import results
from judge.engine.plan import Allowance
from problems.packages.rules import Frame, Group
from problems.packages.signature import parse_signature

T = TypeVar("T")


@dataclass(frozen=True)
class Rules:
    allowance: Allowance
    rule: compare.Rule = field(default_factory=compare.Rule)
    checker: Code | None = None
    interactor: Code | None = None
    groups: Sequence[Group] = ()
    stop_at_failure: bool = True
    time_factors: Mapping[str, float] = field(default_factory=dict)
    frames: Mapping[str, Frame] = field(default_factory=dict)
    signature: str = ""

    def allowance_for(self, language: str, group_name: str = "") -> Allowance:
        group = next((group for group in self.groups if group.name == group_name), None)
        time_ms = (group and group.time_limit_ms) or self.allowance.time_ms
        return replace(
            self.allowance,
            time_ms=round(time_ms * (for_language(self.time_factors, language) or 1)),
            memory_mb=(group and group.memory_limit_mb) or self.allowance.memory_mb,
        )

    def first_difference(self, answer: IO[bytes], output: IO[bytes]) -> str | None:
        if self.signature:
            return results.first_difference(answer, output, parse_signature(self.signature).result, self.rule)
        return compare.first_difference(answer, output, self.rule)

    def misfit(self, output: IO[bytes]) -> str | None:
        """Why the output is no result of the function, and so is wrong whatever a checker would say."""
        if not self.signature:
            return None
        text = output.read()
        output.seek(0)
        return results.misfit_of(text, parse_signature(self.signature).result)


def for_language(settings: Mapping[str, T], language: str) -> T | None:
    """What is said of Python also holds for PyPy, unless that has a setting of its own."""
    return settings.get(language, settings.get("python") if language == "pypy" else None)
