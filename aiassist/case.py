"""A judged program as one reader may see it. Rules and prompts know nothing else about it."""

from dataclasses import dataclass

from judge.engine.plan import Allowance
from judge.engine.screening import Finding
from judge.engine.verdicts import VERDICT_NAMES, Verdict
from judge.models import Graded
from judge.reports import Report, TestReport
from judge.rulebook import rules_of
from problems.models import Problem


@dataclass(frozen=True)
class Case:
    problem: Problem
    language: str
    source: str
    verdict: Verdict
    message: str
    findings: tuple[Finding, ...]
    test_count: int
    report: Report

    @classmethod
    def of(cls, job: Graded, report: Report) -> "Case":
        findings = tuple(Finding(**finding) for finding in job.findings)
        verdict = Verdict(job.verdict)
        return cls(job.problem, job.language, job.source, verdict, job.message, findings, job.test_count, report)

    @property
    def verdict_name(self) -> str:
        return VERDICT_NAMES[self.verdict]

    @property
    def failed(self) -> TestReport | None:
        """The first test with the program's verdict."""
        failures = (test for test in self.report.tests if test.verdict == self.verdict != Verdict.AC)
        return next(failures, None)

    @property
    def allowance(self) -> Allowance:
        """The limits that held for this language, on the failed test."""
        return rules_of(self.problem).allowance_for(self.language, self.failed.group if self.failed else "")

    def real_line(self, line: int | None) -> int | None:
        """A model, or a program's own error output, may name a line that does not exist."""
        return line if line and 1 <= line <= self.source.rstrip("\n").count("\n") + 1 else None
