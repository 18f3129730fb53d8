"""Keep the parsers, which are written in C, from harming the site.

They recurse: a few kilobytes of `----1` overflow a small stack. They also have steps that cannot be interrupted and
grow with the square of the input: 32 KB of `a<a<a<` take the Java parser past 2 GB. So only a small source is read in
this process, on a stack of known size. Any other goes to a child process, which may die.
"""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

from aiassist.guard.reading import Budget, TooComplex
from aiassist.guard.screen import screen
from judge.engine.child_process import Bounds, PastLimits, call_in_child
from judge.engine.screening import Finding, Risk, Screening

THREAD_BUDGET = Budget(tokens=2000, cpu_s=0.1)
THREAD_STACK_BYTES = 32 << 20  # address space: only what a parse touches becomes memory
PROCESS_BUDGET = Budget(tokens=300_000, cpu_s=1.5)
PROCESS_BOUNDS = Bounds(cpu_s=2, wall_s=10, memory_bytes=512 << 20)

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
            rows = call_in_child(_findings, language, source, within=PROCESS_BOUNDS)
    except PastLimits as error:
        raise TooComplex from error
    return Screening(tuple(Finding(line, Risk(risk), *words) for line, risk, *words in rows))


def _findings(language: str, source: str) -> list[tuple[object, ...]]:
    try:
        return [astuple(finding) for finding in screen(language, source, PROCESS_BUDGET).findings]
    except TooComplex as error:
        raise PastLimits from error
