"""One try of a step: its thread, its deadline, and the fence that stops it once it has been given up."""

import math
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from django.db import connection, connections
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.locales import active_locale
from aiassist.tracing import Span
from judge.log_subject import carrying_subject

MOST_GRACE_SECONDS = 3
TIMED_OUT = gettext_noop("This step took too long.")

_current: ContextVar["Try | None"] = ContextVar("try", default=None)


class Passing(Exception):
    """Mix this into a failure that another try may not meet."""

    retry_after: float | None = None  # seconds, where the other side has said how long to wait


class StepTimedOut(Passing):
    def __init__(self, message: str = "") -> None:
        super().__init__(message or _(TIMED_OUT))


def seconds_left() -> float:
    """Of the calling step's try; infinite outside a step."""
    return max(0.0, present.deadline - time.monotonic()) if (present := _current.get()) else math.inf


class Try:
    def __init__(self, span: Span, work: Callable[[], Any], seconds: float) -> None:
        self.span, self._work, self._outer = span, work, _current.get()
        self.deadline = time.monotonic() + min(seconds, seconds_left())
        # Work that keeps to the deadline has a moment more to tidy up, and to fail in its own words.
        self.given_up_at = self.deadline + min(MOST_GRACE_SECONDS, seconds / 2)
        self.ended = False
        self.value: Any = StepTimedOut()  # until the work has given another in time

    @property
    def given_up(self) -> bool:
        return time.monotonic() >= self.given_up_at or bool(self._outer and self._outer.given_up)

    def give_up(self) -> None:
        self.deadline = self.given_up_at = -math.inf

    def start(self, when_ended: threading.Event) -> None:
        @translation.override(active_locale())
        def run_in_thread() -> None:
            try:
                self._run()
            finally:
                connections.close_all()
                when_ended.set()

        if connection.in_atomic_block:
            # No other thread could see this transaction's rows, and on SQLite none could write.
            self._run()
            when_ended.set()
        else:
            # A daemon, so that it cannot hold up a shutdown.
            threading.Thread(target=carrying_subject(run_in_thread), name="step", daemon=True).start()

    def _run(self) -> None:
        token = _current.set(self)
        try:
            with self.span.recording(), connection.execute_wrapper(self._fence):
                value = self._work()
        except Exception as error:
            value = error
        finally:
            _current.reset(token)
        if not self.given_up:
            self.value, self.ended = value, True

    def _fence(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        """A thread cannot be killed, but it can be kept from the database."""
        if self.given_up and not sql.startswith(("ROLLBACK", "RELEASE")):
            raise StepTimedOut
        return execute(sql, *rest)
