"""Run one built program as any of its edits, a try at a time or with many sent ahead."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.engine.assessing import Attempt
from judge.engine.build import Build
from judge.engine.cases import Case
from judge.engine.edits.edit import Edit
from judge.engine.grade import Grading
from judge.engine.verdicts import Outcome, Verdict
from sandbox.box import Box
from sandbox.steps import Command

SIGPROF = 27  # by Linux's numbers


class Try(NamedTuple):
    edit: Edit | None  # with None, the program as it was written
    case: Case
    cut_ms: int = 0  # of CPU time, after which a Python program ends itself: the runner looks only every 10 ms


class _Sent(Build):
    """A finished build, with further runs on their way."""

    def __init__(self, box: Box, commands: Sequence[Command]) -> None:
        self.box, self._ahead, self._measurements = box, deque(commands), box.execute(commands)


class Runs(Grading):
    """`choose` tells the plan what the next command is for."""

    choose: Callable[[Try], None] = staticmethod(lambda _: None)

    def __call__(self, edit: Edit | None, case: Case) -> Outcome:
        return next(self.many([Try(edit, case)]))

    def many(self, tries: Sequence[Try]) -> Iterator[Outcome]:
        """To stop early is to be done with the program."""
        if not self.compiled:
            yield from (not_compiled(self.message) for _ in tries)
            return
        self._ahead = []
        for one in tries:
            self.choose(one)
            self._ahead.append((one.case, *self._command(one.case)))
        if not self._referee.interact:
            self._build = _Sent(self._build.box, [command for _, command, _ in self._ahead])
        for outcome in self:
            unparsed = self._plan.language.forks and outcome.exception in ("SyntaxError", "IndentationError")
            yield not_compiled(outcome.stderr) if unparsed else outcome

    def _attempt(self, case: Case, command: Command, answer_bytes: int | None) -> Attempt:
        attempt = super()._attempt(case, command, answer_bytes)
        return replace(attempt, verdict=Verdict.TLE) if attempt.run.exit_code == -SIGPROF else attempt


def not_compiled(message: str = "") -> Outcome:
    return Outcome(Verdict.CE, 0, 0, note=message)
