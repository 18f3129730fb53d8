"""Find where and why a program crashed. Of a hidden test there is only a built-in exception's name to go on."""

import re

from aiassist.case import Case
from aiassist.diagnosis import Issue
from aiassist.rules.catalogue import Cause, clipped, look_up
from aiassist.rules.known_crashes import CRASHES
from aiassist.rules.quoting import judges
from aiassist.wording import phrase as _
from aiassist.wording import sentences
from judge.engine.splicing import family_of

LINE_LIMIT_CHARS = 400
UNKNOWN_CAUSE = Cause(
    _("It ended with an error or an exit code other than 0."),
    _(
        "Common causes are an index outside an array, a division by zero, recursion that goes too deep, and reading "
        "more input than there is. Run it on the smallest and the largest input that the statement allows."
    ),
)

# For each family: the error, a frame of the student's own file, and which of several is the innermost or the cause.
_FORMATS = {
    "python": (r"^  .*\n(\w.*)", r'^ +File "(?!/usr/|/opt/|<)[^"]+", line (\d+)', -1),
    "c": (r"(terminate called .*(?:\n +what.*)?|Assertion .*|\*\*\* .*|^\w+\(\): .*)", r"\.c(?:pp)?:(\d+): ", 0),
    "java": (r'^(?:Exception in thread "[^"]*"|Error:) (.*)', r"^[ \t]+at (?!java\.|jdk\.)\S+\(\w+\.java:(\d+)\)", 0),
    "javascript": (r"^(\w*Error\b.*)", r"^[ \t]+at (?!.*node:).*\.[cm]?js:(\d+):\d+\)?$", 0),
    "go": (r"^((?:panic|fatal error): .*)", r"^main\..*\n\t\S+\.go:(\d+)", 0),
    "rust": (
        r"(?:panicked at \S+\n|(?=has overflowed))(.*)",
        r"panicked at (?!/rustc/|/usr/|library/)\S+\.rs:(\d+)",
        0,
    ),
}


def cause_of_crash(case: Case) -> Issue:
    test = case.failed
    error, line = read_error_output(case.language, test.stderr or "") if test else ("", None)
    error, note = (error or test.exception, test.note or "") if test else ("", "")
    said = ended_with(error) if error else judges(note)
    if cause := look_up(CRASHES, case.language, error or note):
        return Issue(sentences(cause.means, said), cause.hint, case.real_line(line))
    return Issue(said or UNKNOWN_CAUSE.means, UNKNOWN_CAUSE.hint, case.real_line(line))


def ended_with(error: str) -> str:
    return _("It ended with: {error}", error=clipped(error))


def read_error_output(language: str, stderr: str) -> tuple[str, int | None]:
    """The error and its line. The program may have written both itself."""
    if family_of(language) not in _FORMATS:
        return "", None
    error_pattern, frame_pattern, which = _FORMATS[family_of(language)]
    stderr = "\n".join(line[:LINE_LIMIT_CHARS] for line in stderr.split("\n"))
    errors, frames = (re.findall(pattern, stderr, re.MULTILINE) for pattern in (error_pattern, frame_pattern))
    return " ".join(errors[which].split()) if errors else "", int(frames[which]) if frames else None
