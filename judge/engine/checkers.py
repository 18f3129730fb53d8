"""A problem's checker or interactor: call it by its protocol, and understand its answer."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from judge.engine import notes
from judge.engine.assessing import Assessment
from judge.engine.cases import Case
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.plan import Allowance
from judge.engine.protocols import ANSWER, INPUT, OUTPUT, PROTOCOLS, Nonsense, remark_of
from judge.engine.tools import Tool, open_tool
from sandbox.steps import SCRATCH_FOLDER, Command, Data, Measurement

ALLOWANCE = Allowance(time_ms=30_000, memory_mb=2048, output_bytes=256 << 20)
MESSAGE_BYTES = 4096


class Arbiter:
    """It takes a sandbox only when it is first needed, so a program that does not compile costs it nothing."""

    def __init__(self, sandboxes: Sandboxes, code: Code, role: str, stack: contextlib.ExitStack) -> None:
        self._sandboxes, self._code, self._role, self._stack = sandboxes, code, role, stack
        self._protocol = PROTOCOLS[code.protocol]

    @property
    def tool(self) -> Tool:
        if isinstance(self._built, str):
            raise ProblemFault(self._built)
        return self._built

    @cached_property
    def _built(self) -> Tool | str:
        try:
            return self._stack.enter_context(open_tool(self._sandboxes, self._code))
        except ProblemFault as fault:
            return str(fault)

    def check(self, case: Case, output: Data) -> Assessment:
        command = self.command(case, output)
        return next(self.assessment(run, command, case) for run in self.tool.box.execute([command]))

    def command(self, case: Case, output: Data | None) -> Command:
        """With no output it interacts, and the output's file is its own to write."""
        protocol, results = self._protocol, self._protocol.results
        given: Mapping[str, Data] = {INPUT: case.input, ANSWER: case.answer or b""}
        if output is not None:
            given = {**given, OUTPUT: output}
        elif OUTPUT in protocol.paths:
            results = (*results, OUTPUT)
        args = [*(f"{SCRATCH_FOLDER}/{name}" for name in protocol.paths), *(case.args if protocol.takes_args else ())]
        files = {name: given[name] for name in protocol.paths if name in given}
        return self.tool.command(args, given.get(protocol.stdin, b""), ALLOWANCE, files, results)

    def assessment(self, run: Measurement, command: Command, case: Case) -> Assessment:
        ran = self.tool.ran(run, command, MESSAGE_BYTES)
        try:
            if ran.exit_code is None:
                raise Nonsense("It fell asleep for good." if run.stopped_for == "request" else ran.failure)
            said = self._protocol.read(ran, case.args)
        except Nonsense as nonsense:
            name = f" “{self._code.name}”" if self._code.name else ""
            raise ProblemFault(f"The {self._role}{name} failed. {nonsense}\n{remark_of(ran)}".strip()) from None
        rejection = notes.INTERACTOR_REJECTS if self._role == "interactor" else notes.CHECKER_REJECTS
        plain_note = "" if said.accepted else rejection
        return replace(said, note=said.note or plain_note, remark=remark_of(ran)[:MESSAGE_BYTES])
