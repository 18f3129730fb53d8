"""What is said of a program's output, and the one interface of all that say it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

from judge.engine.cases import Case
from judge.engine.languages import Language
from judge.engine.verdicts import Verdict
from sandbox.box import Box
from sandbox.steps import Command, Measurement


@dataclass(frozen=True)
class Assessment:
    accepted: bool
    note: str = ""  # for whoever may see the test
    remark: str = ""  # for teachers alone
    fraction: float | None = None  # from 0 to 1, where it is not simply all or nothing
    points: float | None = None  # in place of a fraction


@dataclass(frozen=True)
class Attempt:
    """A program's run on one case, and what came of it."""

    run: Measurement
    verdict: Verdict
    assessment: Assessment
    shown: bytes  # the start of its output, or of its conversation
    has_more: bool


@dataclass(frozen=True)
class Referee:
    """Both may raise ProblemFault."""

    assess: Callable[[Case, IO[bytes]], Assessment]
    # Where there is one, it runs the command itself, and shows as many bytes as it is told.
    interact: Callable[[Box, Command, Language, Case, int], Attempt] | None = None


def comparing(first_difference: Callable[[IO[bytes], IO[bytes]], str | None]) -> Referee:
    def assess(case: Case, output: IO[bytes]) -> Assessment:
        assert case.answer
        with case.answer.open("rb") as answer:
            difference = first_difference(answer, output)
        return Assessment(difference is None, difference or "")

    return Referee(assess)
