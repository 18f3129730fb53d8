"""What a check yields. Whatever is not ok comes with its cure."""

from typing import NamedTuple

OK, NOTE, FAIL = "ok", "note", "FAIL"


class Finding(NamedTuple):
    mark: str
    subject: str
    detail: str


def ok(subject: str, found: str) -> Finding:
    return Finding(OK, subject, found)


def note(subject: str, cause: str, cure: str) -> Finding:
    """The site works, though perhaps not as it was meant to."""
    return Finding(NOTE, subject, f"{cause.strip()}\n{cure}")


def fail(subject: str, cause: str, cure: str = "") -> Finding:
    """Leave the cure out only where the cause is another part's message, which already holds it."""
    return Finding(FAIL, subject, f"{cause.strip()}\n{cure}".strip())
