"""What an explanation says, whoever wrote it."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


class Origin(StrEnum):
    RULES = "rules"
    EXPERIMENT = "experiment"
    MODEL = "model"


@dataclass(frozen=True)
class Issue:
    message: str
    hint: str = ""
    line: int | None = None
    severity: Severity = Severity.ERROR
    proved: bool = False  # only an experiment may set this
    origin: Origin = Origin.RULES
    proof: str = ""  # what proved it


@dataclass(frozen=True)
class Diagnosis:
    summary: str
    issues: tuple[Issue, ...] = ()

    def fields(self) -> dict[str, Any]:
        return {"summary": self.summary, "issues": [asdict(issue) for issue in self.issues]}
