"""Run the steps of a job: independent ones in parallel, each try within its time, and all of it traced.

A step gives its result by returning it. Finish the job after its steps, not inside one.
"""

import functools
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.step_tries import TIMED_OUT, Try
from aiassist.step_tries import Passing as Passing
from aiassist.step_tries import StepTimedOut as StepTimedOut
from aiassist.step_tries import seconds_left as seconds_left
from aiassist.tracing import INTERRUPTED, Span
from aiassist.wording import run_together
from judge.queue.job import Job, Status
from judge.queue.lease import LeaseLost

MOST_AT_ONCE = 6  # each may hold a connection to the database
FIRST_WAIT_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 30  # a step that is told to wait longer fails at once: someone is watching
LEASE_CHECK_SECONDS = 2

FAILED = gettext_noop("This step failed.")
SKIPPED = gettext_noop("This step was left out, because one that it needs failed.")
AGAIN = gettext_noop("It will be tried again.")

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Step:
    name: str  # words for users
    work: Callable[..., Any]  # is given the results of `needs`, in order
    seconds: float  # for each try
    needs: tuple["Step", ...] = ()
    tries: int = 1  # only a `Passing` failure or a time-out is tried again


class StepSkipped(Exception):
    """A step that this one needs has failed."""


def run_steps(job: Job, *steps: Step) -> dict[Step, Any]:
    """The result of each step, and of each that they need. A failed step's is its exception; LeaseLost is raised."""
    return _Run(job, steps).to_the_end()


def run_step(job: Job, name: str, work: Callable[[], T], seconds: float, tries: int = 1) -> T:
    step = Step(name, work, seconds, tries=tries)
    if isinstance(result := run_steps(job, step)[step], Exception):
        raise result
    return result


def wait_seconds(failure: Passing, tries_made: int) -> float:
    """Spread out, so that steps which failed together do not come back together."""
    back_off = min(LONGEST_WAIT_SECONDS, FIRST_WAIT_SECONDS * 2 ** (tries_made - 1) * random.uniform(1, 1.5))
    return max(back_off, failure.retry_after or 0)


class _Run:
    """The calling thread starts the tries, ends them, and writes their trace."""

    def __init__(self, job: Job, steps: tuple[Step, ...]) -> None:
        self._job, self._changed = job, threading.Event()
        self._not_before = dict.fromkeys(_with_needs(steps), 0.0)  # the steps that wait
        self._running: dict[Step, Try] = {}
        self._tries_made: Counter[Step] = Counter()
        self._results: dict[Step, Any] = {}
        self._order = list(self._not_before)

    def to_the_end(self) -> dict[Step, Any]:
        try:
            while self._not_before or self._running:
                self._changed.clear()
                self._check_lease()
                for step, present in list(self._running.items()):
                    if present.ended or present.given_up:
                        self._end(step, present)
                for step in [step for step, moment in self._not_before.items() if moment <= time.monotonic()]:
                    if len(self._running) < MOST_AT_ONCE and all(need in self._results for need in step.needs):
                        self._start(step)
                self._wait()
        finally:
            for present in self._running.values():
                present.give_up()
            for present in self._running.values():
                present.span.end(_(INTERRUPTED))
        return {step: self._results[step] for step in self._order}

    def _check_lease(self) -> None:
        job = self._job
        status = Status.RUNNING if job.attempt else job.status  # a job that no worker has claimed has no lease to lose
        if not type(job)._default_manager.filter(pk=job.pk, attempt=job.attempt, status=status).exists():
            raise LeaseLost(job.key)

    def _start(self, step: Step) -> None:
        del self._not_before[step]
        self._tries_made[step] += 1
        span, given = Span(self._job, step.name, self._tries_made[step]), [self._results[it] for it in step.needs]
        if any(isinstance(result, Exception) for result in given):
            self._results[step] = StepSkipped(_(SKIPPED))
            span.end(_(SKIPPED))
            self._changed.set()
        else:
            self._running[step] = Try(span, functools.partial(step.work, *given), step.seconds)
            self._running[step].start(self._changed)

    def _end(self, step: Step, present: Try) -> None:
        present.give_up()
        if isinstance(result := present.value, LeaseLost):
            raise result
        del self._running[step]
        if not isinstance(result, Exception):
            self._results[step] = result
            present.span.end()
            return
        # Never the exception's own words, which may be a server's or a program's.
        failure, made = _(TIMED_OUT if isinstance(result, StepTimedOut) else FAILED), self._tries_made[step]
        wait = wait_seconds(result, made) if isinstance(result, Passing) and made < step.tries else None
        if wait is not None and wait <= min(LONGEST_WAIT_SECONDS, seconds_left()):
            self._not_before[step], failure = time.monotonic() + wait, run_together(failure, _(AGAIN))
        else:
            self._results[step] = result
        present.span.end(failure, type(result).__name__ + (f": {result}" if settings.OJ_TRACE_DAYS else ""))

    def _wait(self) -> None:
        now = time.monotonic()
        moments = [present.given_up_at for present in self._running.values()]
        if len(self._running) < MOST_AT_ONCE:
            moments += [moment for moment in self._not_before.values() if moment]
        if moments:
            self._changed.wait(min(min(moments) - now, LEASE_CHECK_SECONDS))


def _with_needs(steps: tuple[Step, ...]) -> dict[Step, None]:
    """Each after those that it needs."""
    found: dict[Step, None] = {}

    def add(step: Step) -> None:
        if step not in found:
            for need in step.needs:
                add(need)
            found[step] = None

    for step in steps:
        add(step)
    return found
