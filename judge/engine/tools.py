"""One of a problem's own programs, built in a sandbox of its own and run many times."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from judge.engine.build import as_text
from judge.engine.code import Code, Sandboxes
from judge.engine.failures import exception_name, failure_of_run
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance, Plan
from judge.engine.tool_build import build_tool
from sandbox.box import Box
from sandbox.steps import Command, Data, Measurement

TOOL_ALLOWANCE = Allowance(time_ms=30_000, memory_mb=1024, output_bytes=64 << 20)


@dataclass(frozen=True)
class Ran:
    exit_code: int | None  # None where a limit or a signal ended it
    failure: str  # why it did not end with 0, in a sentence
    stdout: bytes
    stderr: str
    time_ms: int
    results: Mapping[str, bytes] = field(default_factory=dict)  # those that it wrote
    exception: str = ""  # the built-in one that ended it


class Tool:
    def __init__(self, box: Box, plan: Plan, code: Code) -> None:
        self.box, self._plan, self.code = box, plan, code

    def run(
        self,
        args: Sequence[str] = (),
        stdin: Data = b"",
        allowance: Allowance | None = None,
        files: Mapping[str, Data] | None = None,
        results: Sequence[str] = (),
        kept_bytes: int = -1,
    ) -> Ran:
        """It finds up to three `files` in its working folder, and may leave `results` there.

        Of those and of its output, the first `kept_bytes` are kept; by default, all.
        """
        command = self.command(args, stdin, allowance, files, results)
        return next(self.ran(run, command, kept_bytes) for run in self.box.execute([command]))

    def command(
        self,
        args: Sequence[str],
        stdin: Data,
        allowance: Allowance | None,
        files: Mapping[str, Data] | None,
        results: Sequence[str],
    ) -> Command:
        command = self._plan.run_step(stdin, allowance=allowance)
        return replace(command, argv=(*command.argv, *args), files=files or {}, results=tuple(results))

    def ran(self, run: Measurement, command: Command, kept_bytes: int) -> Ran:
        language, stderr = self._plan.language, as_text(run.stderr)
        failure = failure_of_run(run, command.limits, language, stderr, None)
        results = {}
        for name, file in run.results.items():
            results[name] = file.read(kept_bytes)
            file.seek(0)
        return Ran(
            exit_code=None if run.stopped_for or run.exit_code < 0 else run.exit_code,
            failure=failure[1] if failure else "",
            stdout=run.stdout.read(kept_bytes),
            stderr=stderr,
            time_ms=-(-run.cpu_us // 1000),
            results=results,
            exception=exception_name(language, stderr) if run.exit_code else "",
        )


@contextlib.contextmanager
def open_tool(sandboxes: Sandboxes, code: Code) -> Iterator[Tool]:
    """Raises ProblemFault where it does not compile."""
    plan = Plan(LANGUAGES[code.language], code.source, TOOL_ALLOWANCE, code.files)
    with sandboxes.box(code.language) as box:
        build_tool(box, plan, code.name, sandboxes.builds)
        yield Tool(box, plan, code)
