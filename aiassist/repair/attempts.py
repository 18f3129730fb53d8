"""The programs of a solve, as its row keeps them."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext_lazy

from aiassist.models import Solve
from judge.engine.verdicts import Verdict

MOST_ROUNDS = 3
NOT_RUN = (Verdict.CE, Verdict.RJ)


class Origin(StrEnum):
    FIRST = "first"
    REPAIR = "repair"  # the model was shown an earlier program
    AFRESH = "afresh"  # it was shown only inputs that earlier programs failed on
    STUDENT = "student"
    MENDED = "mended"  # the judge found a small edit of an earlier program


ORIGIN_NAMES: dict[str | None, Any] = {
    Origin.FIRST: gettext_lazy("the model's first"),
    Origin.REPAIR: gettext_lazy("a repair"),
    Origin.AFRESH: gettext_lazy("a fresh start"),
    Origin.STUDENT: gettext_lazy("the student's"),
    Origin.MENDED: gettext_lazy("mended by the judge"),
}


@dataclass(frozen=True)
class Example:
    """An input that a program fails on. It is never a test that the student may not see."""

    input: str
    expected: str
    output: str
    call: str = ""  # the input as a call, in a function problem
    validated: bool = True  # the input is a test, or the problem's validator accepts it
    confirmed: bool = True  # otherwise `expected` is only what the model's brute force printed


@dataclass(frozen=True)
class Remark:
    """What an experiment showed of a program."""

    message: str
    line: int | None = None
    proved: bool = False


@dataclass(frozen=True)
class Attempt:
    number: int
    source: str
    origin: str | None = None  # None in rows from before it was kept
    based_on: int | None = None  # the attempt that was repaired or mended
    repeats: int | None = None  # the attempt whose verdict it took over, unjudged
    verdict: str | None = None
    feedback: str = ""  # what a model that repairs it is told; the asker reads the same
    passed: int = 0
    passes_samples: bool = False
    exception: str = ""
    trial_id: int | None = None
    examined: bool = False  # the experiments are over
    compared: bool = False  # with the brute force
    examples: list[Example] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    notice: str = ""  # why evidence may be missing

    def gets_further_than(self, other: "Attempt") -> bool:
        return self._reach > other._reach

    @property
    def _reach(self) -> tuple[bool, bool, int]:
        return self.verdict == Verdict.AC, self.verdict not in NOT_RUN, self.passed


def attempts_of(job: Solve) -> list[Attempt]:
    return [_attempt(**stored) for stored in job.attempts]


def stored_with(job: Solve, *attempts: Attempt) -> list[dict[str, Any]]:
    """The row's attempts, in which these take the places of their numbers."""
    by_number = {stored["number"]: stored for stored in job.attempts}
    return list((by_number | {attempt.number: asdict(attempt) for attempt in attempts}).values())


def _attempt(examples: Any = (), remarks: Any = (), **fields: Any) -> Attempt:
    return Attempt(examples=[Example(**it) for it in examples], remarks=[Remark(**it) for it in remarks], **fields)
