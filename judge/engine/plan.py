"""Turn a program into the steps that a sandbox takes to build and run it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from judge.engine.languages import Language
from sandbox.steps import Become, Command, Limits, Preload, Seal, Start, Step, Write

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
    def __init__(self, language: Language, source: str, allowance: Allowance) -> None:
        found = language.read(source)
        self._language, self._source, self._allowance = language, found.get("source", source), allowance
        self.refusal = found.get("refusal", "")  # why a source that compiles is still no program
        young_mb = min(64, max(8, allowance.memory_mb // 4))
        self._values: Mapping[str, object] = {
            "memory_mb": allowance.memory_mb,
            "stack_kb": min(allowance.memory_mb, LARGEST_STACK_MB) * 1024,
            "young_mb": young_mb,
            "garbage_mb": max(1, allowance.memory_mb // 8),
            "old_space_mb": max(48, allowance.memory_mb),  # V8 keeps some of it for itself
            "semi_space_mb": min(16, max(1, allowance.memory_mb // 16)),
            "heap_mb": allowance.memory_mb + young_mb,
            **found,
        }
        self._env = {name: value.format_map(self._values) for name, value in language.env.items()}
        self._run = self._argv(language.run)

    def build_steps(self) -> list[Step]:
        language = self._language
        write = Write(language.file.format_map(self._values), self._source.encode())
        if language.forks:
            check = Command((), COMPILE_LIMITS, start=Start.CHECK)
            become = Become(language.forks, self._env)
            return [write, become, check, become, Preload(self._imports()), Seal()]
        env = {"TMPDIR": "/box", "GOMAXPROCS": "2"}
        return [write, *(Command(self._argv(line), COMPILE_LIMITS, env=env) for line in language.compile), Seal()]

    def run_step(self, stdin: Path | bytes, answer_bytes: int = 0) -> Command:
        time_ms = self._allowance.time_ms
        limits = Limits(
            cpu_ms=time_ms,
            wall_ms=2 * time_ms + 1000,
            memory_kb=(self._allowance.memory_mb + self._language.runtime_mb) * 1024,
            output_bytes=max(self._allowance.output_bytes, 2 * answer_bytes),
            close_call_ms=int(time_ms * CLOSE_CALL),
        )
        return Command(self._run, limits, stdin, self._env, Start.FORK if self._language.forks else Start.EXEC)

    def _argv(self, line: str) -> tuple[str, ...]:
        return tuple(line.format_map(self._values).split())

    def _imports(self) -> tuple[str, ...]:
        named = {word for match in IMPORT.findall(self._source) for word in re.findall(r"\w+", " ".join(match))}
        return tuple(name for name in PRELOADABLE if name in named)
