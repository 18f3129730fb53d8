"""The verdicts, and what a test and a whole program end with."""

from dataclasses import dataclass
from enum import StrEnum

from judge.engine.phrases import gettext_noop


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    RJ = "RJ"
    SE = "SE"


VERDICT_NAMES = {
    Verdict.AC: gettext_noop("Accepted"),
    Verdict.WA: gettext_noop("Wrong answer"),
    Verdict.TLE: gettext_noop("Time limit exceeded"),
    Verdict.MLE: gettext_noop("Memory limit exceeded"),
    Verdict.OLE: gettext_noop("Output limit exceeded"),
    Verdict.RE: gettext_noop("Runtime error"),
    Verdict.CE: gettext_noop("Compile error"),
    Verdict.RJ: gettext_noop("Stopped by the guard"),
    Verdict.SE: gettext_noop("System error"),
}


@dataclass(frozen=True)
class Outcome:
    """One run of a program. All but the verdict and `exception` is the program's to choose, so may hold its input."""

    verdict: Verdict
    time_ms: int
    memory_kb: int
    exception: str = ""  # only ever the name of one that is built into the language
    note: str = ""  # why it failed, in a sentence
    stdout: str = ""
    stdout_truncated: bool = False
    stderr: str = ""
    # What a checker or an interactor said; see `Assessment`.
    remark: str = ""
    fraction: float | None = None
    points: float | None = None
