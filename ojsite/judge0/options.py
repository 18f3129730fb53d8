"""Judge0's options: those that set a run's terms, and those that may only ask for what we do anyway."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from judge.engine.exact import COMPILER_OPTION, Terms
from ojsite.judge0 import values
from sandbox.steps import PROCESSES, SCRATCH_MB

MOST_MEMORY_KB = 512 * 1024


@dataclass(frozen=True)
class Limit:
    term: str
    least: float
    most: int

    @property
    def in_seconds(self) -> bool:
        return self.term.endswith("_ms")

    def read(self, value: object) -> int:
        if self.in_seconds:
            return round(1000 * values.number(value, self.least, self.most))
        return values.whole(value, self.least, self.most)

    def of(self, terms: Terms) -> float:
        """What holds, in Judge0's units."""
        value = getattr(terms, self.term)
        if self.term == "stack_kb":
            return value or terms.memory_kb
        return self.most if value is None else value / 1000 if self.in_seconds else value


LIMITS = {
    "cpu_time_limit": Limit("cpu_ms", 0.001, 15),
    "cpu_extra_time": Limit("extra_cpu_ms", 0, 5),
    "wall_time_limit": Limit("wall_ms", 1, 20),
    "memory_limit": Limit("memory_kb", 2048, MOST_MEMORY_KB),
    "stack_limit": Limit("stack_kb", 0, MOST_MEMORY_KB),
    "max_file_size": Limit("file_kb", 0, SCRATCH_MB * 1024),
    "max_processes_and_or_threads": Limit("threads", 1, PROCESSES),
}
FIXED: dict[str, Any] = {
    "number_of_runs": 1,
    "enable_per_process_and_thread_time_limit": False,
    "enable_per_process_and_thread_memory_limit": False,
    "enable_network": False,
}


def check_fixed(name: str, value: object) -> None:
    if FIXED[name] is False:
        if values.flag(value):
            raise ValueError(
                "enabling network is not allowed" if name == "enable_network" else "this option cannot be enabled"
            )
    elif values.number(value, 0, float("inf")) != FIXED[name]:
        raise ValueError(f"is not supported: it is always {FIXED[name]} here, so leave it out")


def _words(value: object) -> list[str]:
    text = values.line(value)
    try:
        return shlex.split(text)
    except ValueError:
        raise ValueError("has a quotation or an escape that does not end") from None


def _compiler_options(value: object) -> list[str]:
    words = _words(value)
    if others := [word for word in words if not COMPILER_OPTION.fullmatch(word)]:
        raise ValueError(f"{others[0]} is not supported; only -std=, -O, -W, -w, -g, -lm, -pthread and -pedantic are")
    return words


# For each option, its term and how to read it.
TERMS: dict[str, tuple[str, Callable[[object], Any]]] = {
    **{name: (limit.term, limit.read) for name, limit in LIMITS.items()},
    "redirect_stderr_to_stdout": ("merge_stderr", values.flag),
    "command_line_arguments": ("args", _words),
    "compiler_options": ("compiler_options", _compiler_options),
}
