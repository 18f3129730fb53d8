"""The verdicts, and what a test and a whole program end with."""

from dataclasses import dataclass
from enum import StrEnum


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
    Verdict.AC: "Accepted",
    Verdict.WA: "Wrong answer",
    Verdict.TLE: "Time limit exceeded",
    Verdict.MLE: "Memory limit exceeded",
    Verdict.OLE: "Output limit exceeded",
    Verdict.RE: "Runtime error",
    Verdict.CE: "Compile error",
    Verdict.RJ: "Stopped by the guard",
    Verdict.SE: "System error",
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
