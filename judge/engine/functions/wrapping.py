"""What the harnesses of all languages have in common."""

import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from judge.engine.java_source import NOT_CODE
from judge.engine.splicing import split_opening
from problems.packages.rules import Frame
from problems.packages.signature import Signature, Type


@dataclass(frozen=True)
class Task:
    signature: Signature
    names: list[str]  # the spellings of the function's name that the code holds
    whole: str  # the student's code, within the teacher's
    any_order: bool


@dataclass(frozen=True)
class Harness:
    """It reads the arguments, sends all printing to standard error, calls the function, and prints the result."""

    before: str = ""
    after: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)
    inner: tuple[str, str] = ("", "")  # these go between the teacher's hidden code and the student's
    edit: Callable[[str], str] = str  # of the student's source; it must move nothing
    tidy: Callable[[str], str] = str  # takes the harness out of a message

    def around(self, frame: Frame, language: str) -> tuple[str, str]:
        opening, rest = split_opening(language, frame.before and f"{frame.before}\n")
        before, after = (opening, self.before, rest, self.inner[0]), (self.inner[1], frame.after, self.after)
        return "\n".join(filter(None, before)), "\n".join(filter(None, after))


@functools.cache
def harness_file(name: str) -> str:
    return (Path(__file__).parent / "harness" / name).read_text()


def shape_of(type_: Type) -> list[object]:
    return [type_.kind, *map(shape_of, type_.items)]


def bare_code(source: str) -> str:
    """C++ or Java, without its comments and literals."""
    return NOT_CODE.sub(" ", re.sub(r"(?<=\d)'(?=\d)", "", source))


def outline(code: str) -> list[tuple[str, str]]:
    """Each stretch of bare code outside all braces, with what the braces after it hold."""
    parts, depth, start, opened = [], 0, 0, 0
    for brace in re.finditer("[{}]", code):
        if brace[0] == "{":
            opened, depth = opened if depth else brace.start(), depth + 1
        elif depth and not (depth := depth - 1):
            parts.append((code[start:opened], code[opened : brace.end()]))
            start = brace.end()
    return [*parts, (code[start:opened], code[opened:]) if depth else (code[start:], "")]


def named_in(code: str, names: list[str], followed_by: str = r"\(") -> str | None:
    return next((name for name in names if re.search(rf"\b{name}\s*+{followed_by}", code)), None)
