"""A problem's generators, validators and reference, each built when it is first needed."""

import contextlib
import shlex
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from judge.engine.assessing import Referee
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.framing import framed
from judge.engine.referees import open_referee
from judge.engine.tools import Tool, open_tool
from judge.engine.verdicts import Verdict
from judge.rulebook import code_of, rules_of
from problems.models import Problem, Program

VALID_EXIT_CODES = {Program.Protocol.ICPC: 42}  # 0 in any other protocol


class Workbench:
    """Each method raises ProblemFault where a program of the problem does not compile, or fails."""

    def __init__(
        self, sandboxes: Sandboxes, problem: Problem, programs: Sequence[Program], stack: contextlib.ExitStack
    ):
        self._sandboxes, self._stack = sandboxes, stack
        self._tools: dict[tuple[str, str], Tool] = {}
        self.rules = rules_of(problem, programs)
        self.generators = [code_of(it) for it in programs if it.role == Program.Role.GENERATOR]
        self.validators = [code_of(it) for it in programs if it.role == Program.Role.VALIDATOR]
        self.references = [
            code_of(it) for it in programs if it.role == Program.Role.SOLUTION and it.expected_verdict == Verdict.AC
        ]

    @cached_property
    def referee(self) -> Referee:
        return self._stack.enter_context(open_referee(self._sandboxes, self.rules))

    def generate(self, generator: Code, seed: int, size: int) -> bytes:
        ran = self.tool(generator).run([str(seed), str(size)])
        if ran.failure:
            raise ProblemFault(f"“{generator.name} {seed} {size}” failed. {ran.failure}\n{ran.stderr}".strip())
        return ran.stdout

    def objection(self, given: Path | bytes, args: str = "") -> str:
        """Why a validator rejects the input, or an empty string. With no validators, that proves nothing."""
        for validator in self.validators:
            ran = self.tool(validator).run(shlex.split(args), given)
            if ran.exit_code != VALID_EXIT_CODES.get(validator.protocol, 0):  # type: ignore[call-overload]
                said = (ran.stderr + ran.stdout[:1000].decode(errors="replace")).replace("\0", "").strip()
                return f"“{validator.name}” rejects it. {said or ran.failure}".strip()
        return ""

    def answer(self, solution: Code, given: Path | bytes) -> bytes:
        """What the solution prints, within the problem's limits."""
        tool = self.tool(framed(solution, self.rules).code)
        ran = tool.run(stdin=given, allowance=self.rules.allowance_for(solution.language))
        if ran.failure:
            raise ProblemFault(f"“{solution.name}” failed. {ran.failure}\n{ran.stderr}".strip())
        return ran.stdout

    def tool(self, code: Code) -> Tool:
        if (key := (code.language, code.source)) not in self._tools:
            self._tools[key] = self._stack.enter_context(open_tool(self._sandboxes, code))
        return self._tools[key]


@contextlib.contextmanager
def open_workbench(sandboxes: Sandboxes, problem: Problem, programs: Sequence[Program]) -> Iterator[Workbench]:
    with contextlib.ExitStack() as stack:
        yield Workbench(sandboxes, problem, programs, stack)
