"""Build a program in one sandbox, run it on each case, and compare outside."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.engine.compare import Rule, first_difference
from judge.engine.failures import exception_name, failure_of_build, failure_of_run
from judge.engine.languages import Language
from judge.engine.plan import Allowance, Plan
from judge.engine.verdicts import Outcome, Verdict
from sandbox.box import Box
from sandbox.steps import Command, Measurement

SHOWN_BYTES = 8192


@dataclass(frozen=True)
class Case:
    input: Path | bytes
    answer: Path | None = None  # with none, a normal end is AC


class Grading:
    """Making one compiles. If `compiled`, iterate for the outcomes; stop whenever enough is known."""

    def __init__(
        self,
        box: Box,
        language: Language,
        source: str,
        allowance: Allowance,
        cases: Sequence[Case],
        rule: Rule | None = None,
        shown_bytes: int = SHOWN_BYTES,
    ) -> None:
        self._language, self._cases, self._rule, self._shown_bytes = language, cases, rule or Rule(), shown_bytes
        plan = Plan(language, source, allowance)
        build = plan.build_steps()
        self._answer_sizes = [case.answer.stat().st_size if case.answer else None for case in cases]
        self._runs = [
            plan.run_step(case.input, size or 0) for case, size in zip(cases, self._answer_sizes, strict=True)
        ]
        self._measurements = box.execute([*build, *self._runs])
        self.message = ""
        failure = self._build([step for step in build if isinstance(step, Command)])
        self.compiled = failure is None and not plan.refusal
        self.message = f"{self.message}\n{plan.refusal if failure is None else failure}".strip()

    def __iter__(self) -> Iterator[Outcome]:
        for case, command, answer_bytes in zip(self._cases, self._runs, self._answer_sizes, strict=True):
            yield self._outcome(next(self._measurements), case, command, answer_bytes)

    def _build(self, commands: list[Command]) -> str | None:
        for command in commands:
            build = next(self._measurements)
            self.message += as_text(build.stdout.read(SHOWN_BYTES) + build.stderr)
            if (failure := failure_of_build(build, command.limits, self.message)) is not None:
                return failure
        return None

    def _outcome(self, run: Measurement, case: Case, command: Command, answer_bytes: int | None) -> Outcome:
        stdout, stderr = as_text(run.stdout.read(self._shown_bytes)), as_text(run.stderr)
        verdict, note = failure_of_run(run, command.limits, self._language, stderr, answer_bytes) or (Verdict.AC, "")
        if verdict == Verdict.AC and case.answer:
            run.stdout.seek(0)
            with case.answer.open("rb") as answer:
                if difference := first_difference(answer, run.stdout, self._rule):
                    verdict, note = Verdict.WA, difference
        return Outcome(
            verdict,
            time_ms=-(-run.cpu_us // 1000),
            memory_kb=run.peak_kb,
            exception=exception_name(self._language, stderr) if verdict == Verdict.RE else "",
            note=note,
            stdout=stdout,
            stdout_truncated=run.output_bytes > self._shown_bytes,
            stderr=stderr,
        )


def as_text(data: bytes) -> str:
    """For display only. PostgreSQL stores no NUL."""
    return data.decode(errors="replace").replace("\0", "\ufffd")
