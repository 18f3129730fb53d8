"""Screen a source before it is judged. The guard only reads; the sandbox holds without it."""

import logging

from aiassist.guard import rules
from aiassist.guard.isolation import screen_in_process, screen_in_thread
from aiassist.guard.reading import TooComplex
from judge.engine.screening import Screening

__all__ = ["scan"]

log = logging.getLogger(__name__)


def scan(language: str, source: str) -> Screening:
    """Say what the program does that a judge should know of. Never raises; safe to call from any thread."""
    try:
        try:
            return screen_in_thread(language, source)
        except TooComplex:
            return screen_in_process(language, source)
    except TooComplex:
        return Screening((rules.TOO_COMPLEX.finding(),))
    except Exception:
        # A fault of the guard must not cost a student their verdict.
        log.exception("The guard failed on a source in %s", language)
        return Screening((rules.NOT_SCREENED.finding(),))
