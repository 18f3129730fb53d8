"""What a guard says of a source. The guard itself is named in settings, as OJ_GUARD."""

from dataclasses import dataclass
from enum import StrEnum


class Risk(StrEnum):
    LOW = "low"  # a remark, such as likely slowness
    MEDIUM = "medium"  # noted, and judged as usual
    HIGH = "high"  # not run: the verdict is RJ


@dataclass(frozen=True)
class Finding:
    line: int | None
    risk: Risk
    rule: str
    message: str


@dataclass(frozen=True)
class Screening:
    findings: tuple[Finding, ...] = ()

    @property
    def risk(self) -> Risk:
        return max((finding.risk for finding in self.findings), key=list(Risk).index, default=Risk.LOW)
