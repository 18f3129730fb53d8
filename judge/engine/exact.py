"""Run a program once, on terms that its sender chose, with its input and output kept byte for byte."""

import codecs
import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge.engine.build import Build, as_text
from judge.engine.code import Code, Sandboxes
from judge.engine.failures import failure_of_run
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance, Plan
from judge.engine.verdicts import Verdict
from sandbox.reading import STDERR_END_BYTES
from sandbox.steps import BUILD_FOLDER, Command, Limits, Start, Step

OUTPUT_LIMIT_KB = 4096
TAKE_COMPILER_OPTIONS = ("c", "cpp")
# None that defines a macro or names a file: the guard must have seen all that is compiled.
COMPILER_OPTION = re.compile(r"-(std=[a-z0-9+]+|O[0-3sg]?|W[a-z][a-z0-9=+-]*|w|g|lm|pthread|pedantic(-errors)?)")
BLANKS = b"\0\t\n\v\f\r "


@dataclass(frozen=True)
class Terms:
    cpu_ms: int = 5000
    extra_cpu_ms: int = 0  # a program that is too slow may go on for so long, to show how slow it is
    wall_ms: int = 10_000
    memory_kb: int = 256 * 1024
    stack_kb: int | None = None
    file_kb: int | None = None  # for each file, and for the output
    threads: int | None = None  # of all processes together
    merge_stderr: bool = False
    args: Sequence[str] = ()
    compiler_options: Sequence[str] = ()


@dataclass(frozen=True)
class Ending:
    verdict: Verdict
    message: str  # the compiler's
    note: str = ""
    exit_code: int | None = None  # minus the signal's number, where one ended it
    time_ms: int | None = None
    wall_ms: int | None = None
    memory_kb: int | None = None
    stdout: bytes = b""
    stdout_truncated: bool = False
    stderr: bytes = b""


class PlanOnTerms(Plan):
    def __init__(self, code: Code, terms: Terms) -> None:
        output_bytes = 1024 * (OUTPUT_LIMIT_KB if terms.file_kb is None else min(terms.file_kb, OUTPUT_LIMIT_KB))
        allowance = Allowance(terms.cpu_ms, -(-terms.memory_kb // 1024), output_bytes)
        super().__init__(LANGUAGES[code.language], code.source, allowance)
        self._terms = terms
        memory_kb = terms.memory_kb + self.language.runtime_mb * 1024
        self.limits = Limits(terms.cpu_ms, terms.wall_ms, memory_kb, output_bytes, threads=terms.threads or 0)
        self._setup = [f"ulimit -s {terms.stack_kb}"] if terms.stack_kb else []
        self._setup += [f"ulimit -f {2 * terms.file_kb}"] if terms.file_kb is not None else []  # in blocks of 512 bytes
        self._setup += ["exec 2>&1"] if terms.merge_stderr else []

    def compile_steps(self, limits: Limits, dialect: str = "") -> list[Step]:
        if self._setup and self.language.id == "pypy":  # a runner that has become PyPy can only fork
            return [Command((self.language.forks, "-m", "py_compile", self.language.file), limits)]
        return super().compile_steps(limits, " ".join(self._terms.compiler_options))

    def command(self, stdin: bytes) -> Command:
        terms, usual = self._terms, self.run_step(stdin)
        command = replace(usual, limits=replace(self.limits, cpu_ms=terms.cpu_ms + terms.extra_cpu_ms))
        if not self._setup:
            return replace(command, argv=(*usual.argv, *terms.args))
        # Only these runs pay for a shell, and for an interpreter of their own.
        program = (self.language.forks, f"{BUILD_FOLDER}/{self.language.file}") if self.language.forks else usual.argv
        script = " && ".join([*self._setup, 'exec "$@"'])
        return replace(command, argv=("/bin/sh", "-c", script, "sh", *program, *terms.args), start=Start.EXEC)


@contextlib.contextmanager
def running(sandboxes: Sandboxes, code: Code, terms: Terms, stdin: bytes, expected: bytes | None) -> Iterator[Ending]:
    """The sandbox is replaced when the block ends."""
    plan = PlanOnTerms(code, terms)
    command = plan.command(stdin)
    with sandboxes.box(code.language) as box:
        build = Build(box, plan, [command])
        yield _ending(build, plan, command, expected) if build.compiled else Ending(Verdict.CE, build.message)


def same_output(one: bytes, other: bytes) -> bool:
    """But for blanks at the end of each line, and of the whole."""
    return one == other or _trimmed(one) == _trimmed(other)


def _trimmed(output: bytes) -> list[bytes]:
    return [line.rstrip(BLANKS) for line in output.rstrip(BLANKS).split(b"\n")]


def _ending(build: Build, plan: PlanOnTerms, command: Command, expected: bytes | None) -> Ending:
    run, limits = build.measure(command), plan.limits
    stdout = run.stdout.read(limits.output_bytes)
    if truncated := run.output_bytes > limits.output_bytes:
        stdout = stdout[: codecs.utf_8_decode(stdout, "ignore")[1]]  # less a character that the cut has split
    failure = failure_of_run(run, limits, plan.language, as_text(run.stderr), None)
    if truncated and (not failure or failure[0] == Verdict.OLE):
        failure = Verdict.OLE, f"The program printed more than {limits.output_bytes >> 10:,} KiB."
    if run.stopped_for == "threads":
        failure = Verdict.RE, f"The program had more than {limits.threads} processes and threads."
    verdict, note = failure or (Verdict.AC if expected is None or same_output(expected, stdout) else Verdict.WA, "")
    # Where its middle was cut out, half a character may be left on each side.
    stderr = as_text(run.stderr).encode() if len(run.stderr) > 2 * STDERR_END_BYTES else run.stderr
    time_ms, wall_ms = -(-run.cpu_us // 1000), -(-run.wall_us // 1000)
    return Ending(verdict, build.message, note, run.exit_code, time_ms, wall_ms, run.peak_kb, stdout, truncated, stderr)
