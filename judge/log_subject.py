"""Which job the present request or worker thread is about, so that each line of the log can say so."""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from judge.queue.job import Job

T = TypeVar("T")


@dataclass
class Subject:
    """Mutable, as a request learns its job in one thread, and may go on in the event loop and in others."""

    job: "Job | None" = None


SUBJECT: ContextVar[Subject | None] = ContextVar("subject", default=None)


def name_job(job: "Job") -> None:
    """The first one stands: a job that starts another is still the one being handled."""
    if (subject := SUBJECT.get()) and subject.job is None:
        subject.job = job


@contextlib.contextmanager
def about(subject: Subject | None) -> Iterator[None]:
    token = SUBJECT.set(subject)
    try:
        yield
    finally:
        SUBJECT.reset(token)


def carrying_subject(function: Callable[[], T]) -> Callable[[], T]:
    """For a function that another thread will call."""
    subject = SUBJECT.get()

    def call() -> T:
        with about(subject):
            return function()

    return call
