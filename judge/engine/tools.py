"""One of a problem's own programs, built in a sandbox of its own and run many times."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.build import Build, as_text
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.failures import failure_of_run
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance, Plan
from sandbox.steps import Start

TOOL_ALLOWANCE = Allowance(time_ms=30_000, memory_mb=1024, output_bytes=64 << 20)


@dataclass(frozen=True)
class Ran:
    exit_code: int | None  # None where a limit or a signal ended it
    failure: str  # why it did not end with 0, in a sentence
    stdout: bytes
    stderr: str
    time_ms: int


class Tool:
    def __init__(self, build: Build, plan: Plan, code: Code) -> None:
        self._build, self._plan, self.code = build, plan, code

    def run(self, args: Sequence[str] = (), stdin: Path | bytes = b"", allowance: Allowance | None = None) -> Ran:
        command, language = self._plan.run_step(stdin, allowance=allowance), self._plan.language
        if args and language.forks:
            command = replace(command, argv=(language.forks, "/box/main.py"), start=Start.EXEC)
        run = self._build.measure(replace(command, argv=(*command.argv, *args)))
        stderr = as_text(run.stderr)
        failure = failure_of_run(run, command.limits, language, stderr, None)
        exit_code = None if run.stopped_for or run.exit_code < 0 else run.exit_code
        return Ran(exit_code, failure[1] if failure else "", run.stdout.read(), stderr, -(-run.cpu_us // 1000))


@contextlib.contextmanager
def open_tool(sandboxes: Sandboxes, code: Code) -> Iterator[Tool]:
    """Raises ProblemFault where it does not compile."""
    plan = Plan(LANGUAGES[code.language], code.source, TOOL_ALLOWANCE, code.files)
    with sandboxes.box(code.language) as box:
        build = Build(box, plan)
        if not build.compiled:
            raise ProblemFault(f"“{code.name}” does not compile.\n{build.message}")
        yield Tool(build, plan, code)
