"""A problem's generators, validators and reference, each built when it is first needed."""

import contextlib
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from django.utils.functional import cached_property

from judge import availability
from judge.engine.assessing import Referee
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.framing import framed
from judge.engine.referees import open_referee
from judge.engine.tools import Tool, open_tool
from judge.engine.verdicts import Verdict
from judge.rulebook import code_of, rules_of
from problems.models import Problem, Program

VALID_EXIT_CODES = {Program.Protocol.ICPC: 42}  # 0 in any other protocol

Offers = Callable[[str], bool]  # whether a language works


def site_offers() -> Offers:
    """As the judge workers have reported. The database is asked once, and only if need be."""
    offered = cache(availability.offered_languages)
    return lambda language: any(it.id == language for it in offered())


def language_to_run(language: str, offers: Offers) -> str:
    """Of a problem's own program."""
    return "python" if language == "pypy" and not offers(language) else language


def runnable(program: Program, offers: Offers) -> Code:
    return replace(code_of(program), language=language_to_run(program.language, offers))


def is_reference(program: Program) -> bool:
    return program.role == Program.Role.SOLUTION and program.expected_verdict.split() == [Verdict.AC]


class Workbench:
    """Each method raises ProblemFault where a program of the problem does not compile, or fails."""

    def __init__(
        self,
        sandboxes: Sandboxes,
        problem: Problem,
        programs: Sequence[Program],
        stack: contextlib.ExitStack,
        offers: Offers | None = None,
    ):
        self.offers = offers = offers or site_offers()
        self._sandboxes, self._stack = sandboxes, stack
        self._tools: dict[tuple[object, ...], Tool] = {}
        self.rules = rules_of(problem, programs)
        self.generators = [runnable(it, offers) for it in programs if it.role == Program.Role.GENERATOR]
        self.validators = [runnable(it, offers) for it in programs if it.role == Program.Role.VALIDATOR]
        self.references = [runnable(it, offers) for it in programs if is_reference(it)]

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
        return next(filter(None, (self.objection_of(validator, given, args) for validator in self.validators)), "")

    def objection_of(self, validator: Code, given: Path | bytes, args: str = "") -> str:
        ran = self.tool(validator).run(shlex.split(args), given)
        valid = VALID_EXIT_CODES.get(validator.protocol, 0)  # type: ignore[call-overload]
        if ran.exit_code == valid:
            return ""
        said = (ran.stderr + ran.stdout[:1000].decode(errors="replace")).replace("\0", "").strip()
        ending = ran.failure or f"The program ended with exit code 0, and only {valid} means valid."
        return f"“{validator.name}” rejects it. {said or ending}"

    def answer(self, solution: Code, given: Path | bytes) -> bytes:
        """What the solution prints, within the problem's limits."""
        whole = framed(solution, self.rules)
        ran = self.tool(whole.code).run(stdin=given, allowance=self.rules.allowance_for(solution.language))
        if ran.failure:
            raise ProblemFault(f"“{solution.name}” failed. {ran.failure}\n{whole.own_lines(ran.stderr)}".strip())
        return ran.stdout

    def tool(self, code: Code) -> Tool:
        if (key := (code.language, code.source, *code.files.items())) not in self._tools:
            self._tools[key] = self._stack.enter_context(open_tool(self._sandboxes, code))
        return self._tools[key]


@contextlib.contextmanager
def open_workbench(
    sandboxes: Sandboxes, problem: Problem, programs: Sequence[Program], offers: Offers | None = None
) -> Iterator[Workbench]:
    with contextlib.ExitStack() as stack:
        yield Workbench(sandboxes, problem, programs, stack, offers)
