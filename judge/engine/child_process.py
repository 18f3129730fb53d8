"""Call a function in a child process, which may die. For parsers written in C, and work that cannot be interrupted."""

import importlib
import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

_PAST_LIMITS = 3  # the child's exit code


class PastLimits(Exception):
    """The call took more time, memory or stack than it may. The function may raise it too."""


class Bounds(NamedTuple):
    cpu_s: int
    wall_s: float
    memory_bytes: int
    niceness: int = 0


def call_in_child(function: Callable[..., Any], *arguments: Any, within: Bounds) -> Any:
    """The function stands at the top of its module. Its arguments and its result travel as JSON."""
    script = f"from {__name__} import answer; answer({function.__module__!r}, {function.__name__!r}, {tuple(within)})"
    try:
        child = subprocess.run(
            [sys.executable, "-W", "ignore", "-c", script],
            input=json.dumps(arguments).encode(),
            cwd=Path(__file__).parents[2],
            capture_output=True,
            timeout=within.wall_s,
        )
    except subprocess.TimeoutExpired as error:
        raise PastLimits from error
    if child.returncode < 0 or child.returncode == _PAST_LIMITS:
        raise PastLimits
    if child.returncode:
        raise RuntimeError(child.stderr.decode(errors="replace"))
    return json.loads(child.stdout)


def answer(module: str, name: str, bounds: tuple[int, float, int, int]) -> None:
    """The child's side of `call_in_child`."""
    function = getattr(importlib.import_module(module), name)
    _confine(Bounds(*bounds))
    try:
        print(json.dumps(function(*json.load(sys.stdin))))
    except (PastLimits, MemoryError, RecursionError):
        sys.exit(_PAST_LIMITS)


def _confine(bounds: Bounds) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(bounds.niceness)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (bounds.cpu_s, bounds.cpu_s))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (bounds.memory_bytes, bounds.memory_bytes))
