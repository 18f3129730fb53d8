"""Keep the parsers, which are written in C, from harming the site.

They recurse: a few kilobytes of `----1` overflow a small stack. They also have steps that cannot be interrupted and
grow with the square of the input: 32 KB of `a<a<a<` take the Java parser past 2 GB. So only a small source is read in
this process, on a stack of known size. Any other goes to a child process, which may die.
"""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from pathlib import Path

from aiassist.guard.reading import Budget, TooComplex
from aiassist.guard.screen import screen
from judge.engine.screening import Finding, Risk, Screening

THREAD_BUDGET = Budget(tokens=2000, cpu_s=0.1)
THREAD_STACK_BYTES = 32 << 20  # address space: only what a parse touches becomes memory
PROCESS_BUDGET = Budget(tokens=300_000, cpu_s=1.5)
PROCESS_CPU_S = 2
PROCESS_WALL_S = 10
PROCESS_MEMORY_BYTES = 512 << 20

_PAST_LIMITS = 3  # the child's exit code
_stack_size_lock = threading.Lock()
_process_slots = threading.Semaphore(2)


def screen_in_thread(language: str, source: str) -> Screening:
    with ThreadPoolExecutor(1, "guard") as pool, _stack_size_lock:
        usual_bytes = threading.stack_size(THREAD_STACK_BYTES)
        try:
            screening = pool.submit(screen, language, source, THREAD_BUDGET)
        finally:
            threading.stack_size(usual_bytes)
    return screening.result()


def screen_in_process(language: str, source: str) -> Screening:
    try:
        with _process_slots:
            child = subprocess.run(
                [sys.executable, "-c", f"from {__name__} import answer; answer()"],
                input=json.dumps([language, source]).encode(),
                cwd=Path(__file__).parents[2],
                capture_output=True,
                timeout=PROCESS_WALL_S,
            )
    except subprocess.TimeoutExpired as error:
        raise TooComplex from error
    if child.returncode < 0 or child.returncode == _PAST_LIMITS:
        raise TooComplex
    if child.returncode:
        raise RuntimeError(child.stderr.decode(errors="replace"))
    return Screening(tuple(Finding(line, Risk(risk), *words) for line, risk, *words in json.loads(child.stdout)))


def answer() -> None:
    """The child's side of `screen_in_process`."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (PROCESS_CPU_S, PROCESS_CPU_S))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (PROCESS_MEMORY_BYTES, PROCESS_MEMORY_BYTES))
    language, source = json.load(sys.stdin)
    try:
        screening = screen(language, source, PROCESS_BUDGET)
    except (TooComplex, MemoryError):
        sys.exit(_PAST_LIMITS)
    json.dump([astuple(finding) for finding in screening.findings], sys.stdout)
