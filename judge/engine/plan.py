"""Turn a program into the steps that a sandbox takes to build and run it."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass

from judge.engine.languages import Language
from sandbox.steps import Become, Command, Data, Limits, Preload, Seal, Start, Step, Write

COMPILE_LIMITS = Limits(cpu_ms=20_000, wall_ms=40_000, memory_kb=1536 * 1024, output_bytes=1 << 20)
CLOSE_CALL = 0.08
LARGEST_STACK_MB = 1024  # the JVM accepts no more

# Importing these does nothing that a program could notice, and leaves no state that a fork must not share.
# `random` seeds itself again in each fork.
PRELOADABLE = """abc array bisect cmath collections copy dataclasses datetime decimal enum fractions functools graphlib
    heapq io itertools json math numbers operator pprint queue random re statistics string struct textwrap threading
    time typing""".split()  # noqa: SIM905
IMPORT = re.compile(r"(?m)(?:^|;)[ \t]*+(?:from[ \t]++(\w++)|import[ \t]++([\w, \t]++))")


@dataclass(frozen=True)
class Allowance:
    """A problem's limits for one test."""

    time_ms: int
    memory_mb: int
    output_bytes: int


class Plan:
    def __init__(
        self, language: Language, source: str, allowance: Allowance, files: Mapping[str, bytes] | None = None
    ) -> None:
        self._found = language.read(source)
        self.language, self._allowance, self._files = language, allowance, files or {}
        self._source = self._found.get("source", source)
        self.refusal = self._found.get("refusal", "")  # why a source that compiles is still no program
        self._file = language.file.format_map(self._found)
        self._starts: dict[int, tuple[tuple[str, ...], dict[str, str]]] = {}

    def build_steps(self) -> list[Step]:
        return [*self.writes(), *self.compile_steps(COMPILE_LIMITS), Seal()]

    def writes(self) -> list[Write]:
        files = {**self._files, self._file: self._source.encode()}
        return [Write(name, content) for name, content in files.items()]

    def compile_steps(self, limits: Limits, dialect: str = "") -> list[Step]:
        language = self.language
        if language.forks:
            check = Command((), limits, start=Start.CHECK)
            become = Become(language.forks, self._start(self._allowance.memory_mb)[1])
            return [become, check, become, Preload(self._imports())]
        env = {"TMPDIR": "/box", "GOMAXPROCS": "2"}
        more = sorted(name for name in self._files if name.endswith(language.along) and name != self._file)
        values = {**self._values(self._allowance.memory_mb), "more": " ".join(more)}
        if self._files:
            env["CPATH"] = "/box"  # for a header that is named in angle brackets
        if more or dialect:
            values["compiler"] = "g++"  # a precompiled header suits one source, in one dialect
        return [Command(_argv(f"{line} {dialect}", values), limits, env=env) for line in language.compile]

    def run_step(self, stdin: Data, answer_bytes: int = 0, allowance: Allowance | None = None) -> Command:
        allowance = allowance or self._allowance
        limits = Limits(
            cpu_ms=allowance.time_ms,
            wall_ms=2 * allowance.time_ms + 1000,
            memory_kb=(allowance.memory_mb + self.language.runtime_mb) * 1024,
            output_bytes=max(allowance.output_bytes, 2 * answer_bytes),
            close_call_ms=int(allowance.time_ms * CLOSE_CALL),
        )
        argv, env = self._start(allowance.memory_mb)
        return Command(argv, limits, stdin, env, Start.FORK if self.language.forks else Start.EXEC)

    def _start(self, memory_mb: int) -> tuple[tuple[str, ...], dict[str, str]]:
        if memory_mb not in self._starts:
            values = self._values(memory_mb)
            env = {name: value.format_map(values) for name, value in self.language.env.items()}
            self._starts[memory_mb] = _argv(self.language.run, values), env
        return self._starts[memory_mb]

    def _values(self, memory_mb: int) -> Mapping[str, object]:
        young_mb = min(64, max(8, memory_mb // 4))
        return {
            "memory_mb": memory_mb,
            "stack_kb": min(memory_mb, LARGEST_STACK_MB) * 1024,
            "young_mb": young_mb,
            "garbage_mb": max(1, memory_mb // 8),
            "old_space_mb": max(48, memory_mb),  # V8 keeps some of it for itself
            "semi_space_mb": min(16, max(1, memory_mb // 16)),
            "heap_mb": memory_mb + young_mb,
            **self._found,
        }

    def _imports(self) -> tuple[str, ...]:
        if any(re.split(r"[./]", name)[0] in sys.stdlib_module_names for name in self._files):
            return ()  # the program's own module must be found in place of the standard one
        named = {word for match in IMPORT.findall(self._source) for word in re.findall(r"\w+", " ".join(match))}
        return tuple(name for name in PRELOADABLE if name in named)


def _argv(line: str, values: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(line.format_map(values).split())
