"""Find a compiler's first error, and say it in plain words."""

import re

from aiassist.case import Case
from aiassist.diagnosis import Issue
from aiassist.rules.catalogue import clipped, look_up
from judge.engine.splicing import family_of

LINE_LIMIT_CHARS = 400

# A path that is not under a system folder, and so is the student's file.
_OWN = r"(?!/usr/|/rustc/|/opt/)[^\s:]+"
_TRACEBACK_END = r"^(?P<error>\w*Error\b.*)"
# For each family: where the first error is, then where its line is if that did not say.
_FORMATS = {
    "python": (r"^(?:Sorry: )?(?P<error>\w*Error\b.*)", r"\bline (\d+)"),
    "c": (
        rf"^(?:{_OWN}:(?P<line>\d+):\d+: )?.*?(?:error: (?!ld returned)|(?=undefined reference|relocation trunc))"
        r"(?P<error>.*)",
        rf"^{_OWN}:(\d+):\d+: +required from here",
    ),
    "java": (rf"^(?:{_OWN}:(?P<line>\d+): )?error: (?P<error>.*(?:\n.*\n.*\n +symbol: .*)?)", None),
    "javascript": (_TRACEBACK_END, r"^\S+:(\d+)$"),
    "go": (r"^(?:\S+\.go:(?P<line>\d+):(?:\d+:)? |(?=runtime\.main_main|package ))(?P<error>.*)", None),
    "rust": (r"^error(?:\[E\d+\])?: (?P<error>.*)(?:\n +--> \S+?:(?P<line>\d+):)?", None),
}


def first_compile_error(case: Case) -> Issue:
    error, line = _first_error(case)
    said = f"The compiler says: {clipped(error)}" if error else "The compiler gave no reason."
    if cause := look_up("compile_errors", case.language, error):
        return Issue(f"{cause.means} {said}", cause.hint, case.real_line(line))
    return Issue(said, "If that line looks right, read the line before it." if line else "", case.real_line(line))


def _first_error(case: Case) -> tuple[str, int | None]:
    message = "\n".join(line[:LINE_LIMIT_CHARS] for line in case.message.strip().split("\n"))
    error_pattern, line_pattern = _FORMATS.get(family_of(case.language), (_TRACEBACK_END, None))
    if not (found := re.search(error_pattern, message, re.MULTILINE)):
        return message.partition("\n")[0], None
    line = found.groupdict().get("line")
    if not line and line_pattern and (place := re.search(line_pattern, message, re.MULTILINE)):
        line = place[1]
    # javac names the missing symbol three lines below.
    return " ".join(re.sub(r"\n.*\n.*\n +symbol:", ":", found["error"]).split()), int(line) if line else None
