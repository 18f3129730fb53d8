"""Build a program in one sandbox, run it on cases, and have its output assessed outside."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from judge.engine.assessing import Assessment, Attempt, Referee, comparing
from judge.engine.build import SHOWN_BYTES, Build, as_text
from judge.engine.cases import Case
from judge.engine.compare import Rule, first_difference
from judge.engine.failures import exception_name, failure_of_run
from judge.engine.plan import Plan
from judge.engine.verdicts import Outcome, Verdict
from sandbox.box import Box
from sandbox.steps import Command

BY_TOKENS = comparing(partial(first_difference, rule=Rule()))


class Grading:
    """Making one compiles. If `compiled`, iterate for the outcomes of the cases `ahead`, which are already on their
    way: to stop early is to be done. After the last of them, ask for the `outcome` of any other case.
    """

    def __init__(
        self,
        box: Box,
        plan: Plan,
        ahead: Sequence[Case] = (),
        referee: Referee = BY_TOKENS,
        own_lines: Callable[[str], str] = str,
        shown_bytes: int = SHOWN_BYTES,
    ) -> None:
        self._plan, self._referee, self._own_lines, self._shown_bytes = plan, referee, own_lines, shown_bytes
        self._ahead = [(case, *self._command(case)) for case in ahead]
        self._build = Build(box, plan, [] if referee.interact else [command for _, command, _ in self._ahead])
        self.compiled, self.message = self._build.compiled, own_lines(self._build.message)

    def __iter__(self) -> Iterator[Outcome]:
        for case, command, answer_bytes in self._ahead:
            yield self._outcome(case, command, answer_bytes)

    def outcome(self, case: Case) -> Outcome:
        command, answer_bytes = self._command(case)
        return self._outcome(case, command, answer_bytes)

    def _command(self, case: Case) -> tuple[Command, int | None]:
        answer_bytes = case.answer.stat().st_size if case.answer else None
        return self._plan.run_step(case.input, answer_bytes or 0, case.allowance), answer_bytes

    def _attempt(self, case: Case, command: Command, answer_bytes: int | None) -> Attempt:
        language = self._plan.language
        if self._referee.interact:
            return self._referee.interact(self._build.box, command, language, case, self._shown_bytes)
        run = self._build.measure(command)
        shown = run.stdout.read(self._shown_bytes)
        if failure := failure_of_run(run, command.limits, language, as_text(run.stderr), answer_bytes):
            verdict, assessment = failure[0], Assessment(False, failure[1])
        else:
            run.stdout.seek(0)
            assessment = self._referee.assess(case, run.stdout) if case.answer else Assessment(True)
            verdict = Verdict.AC if assessment.accepted else Verdict.WA
        return Attempt(run, verdict, assessment, shown, run.output_bytes > self._shown_bytes)

    def _outcome(self, case: Case, command: Command, answer_bytes: int | None) -> Outcome:
        attempt = self._attempt(case, command, answer_bytes)
        run, verdict, assessment, stderr = attempt.run, attempt.verdict, attempt.assessment, as_text(attempt.run.stderr)
        return Outcome(
            verdict,
            time_ms=-(-run.cpu_us // 1000),
            memory_kb=run.peak_kb,
            exception=exception_name(self._plan.language, stderr) if verdict == Verdict.RE else "",
            note=assessment.note,
            stdout=as_text(attempt.shown),
            stdout_truncated=attempt.has_more,
            stderr=self._own_lines(stderr),
            remark=assessment.remark,
            fraction=assessment.fraction,
            points=assessment.points,
        )
