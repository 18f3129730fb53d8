"""Pair input and answer files into tests, by their paths."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

Content = TypeVar("Content")

INPUT = "inputs?|in"
ANSWER = "expected(?:[-_ ]?outputs?)?|outputs?|answers?|out|ans"
SIDE = re.compile(rf"(?<![a-z])(?:(?P<input>{INPUT})|{ANSWER})(?![a-z])", re.IGNORECASE)
# 1.in, sum.in3 and sum.in.3; 01.a is Polygon's.
BY_SUFFIX = re.compile(
    r"(?P<stem>.+)\.(?:(?P<input>in)|out|ans|ok|expected|ou(?=\d)|(?<=\d\.)a)(?P<number>\.?\d+[a-z]?)?", re.IGNORECASE
)
SAMPLE = re.compile(r"(?:^|/)(?:(?:sample|example)(?:tests?|cases?|data|s)*+(?![a-z])|样例)", re.IGNORECASE)
SECRET = re.compile(r"(?<![a-z])(?:secret|hidden|private)", re.IGNORECASE)


@dataclass(frozen=True)
class Half:
    test: str
    is_input: bool


@dataclass(frozen=True)
class Pair(Generic[Content]):
    name: str
    input: Content
    answer: Content

    @property
    def is_sample(self) -> bool:
        return bool(SAMPLE.search(self.name)) and not SECRET.search(self.name)


def half_of(path: str) -> Half | None:
    """Which half of which test a path names, if any."""
    *folders, name = path.split("/")
    name = re.sub(r"(?i)\.txt\Z", "", name)  # Windows hides the ".txt" that Notepad adds
    side = next(filter(None, map(SIDE.fullmatch, folders)), None)
    if found := BY_SUFFIX.fullmatch(name):
        side, name = side or found, found["stem"] + (found["number"] or "")
    elif (word := SIDE.search(name)) and re.fullmatch(r"[^.]*(?:\.\d+)?", name):
        side, name = side or word, (name[: word.start()] + name[word.end() :]).strip("-_. ")
    elif side is None:
        return Half(path, True) if re.fullmatch("(?:.*/)?[0-9]+", path) else None
    parts = [*(folder for folder in folders if not SIDE.fullmatch(folder)), name]
    return Half("/".join(filter(None, parts)) or "1", bool(side["input"]))


def pair_up(
    files: Iterable[tuple[str, Content]], no_answer: Content | None = None
) -> tuple[list[Pair[Content]], list[str]]:
    """The tests in natural order, and the errors. Files that are no half of a test are left out.

    With `no_answer`, that stands in for any answer which is missing.
    """
    halves = [(half, path, content) for path, content in files if (half := half_of(path))]
    names = {half.test.casefold(): half.test for half, _, _ in halves if half.is_input}
    inputs: dict[str, list[tuple[str, Content]]] = defaultdict(list)
    answers: dict[str, list[tuple[str, Content]]] = defaultdict(list)
    for half, path, content in halves:
        if half.test.casefold() not in names and (twin := half.test.casefold().replace("output", "input")) in names:
            half = replace(half, test=twin)
        (inputs if half.is_input else answers)[half.test.casefold()].append((path, content))

    pairs, errors = [], []
    for key in sorted({*inputs, *answers}, key=natural):
        match inputs[key], answers[key]:
            case [(_, given)], [(_, answer)]:
                pairs.append(Pair(names[key], given, answer))
            case [(_, given)], [] if no_answer is not None:
                pairs.append(Pair(names[key], given, no_answer))
            case [(path, _)], []:
                errors.append(f"{path} has no answer (.ans or .out).")
            case [], [(path, _)]:
                errors.append(f"{path} has no input (.in).")
            case _:
                listed = ", ".join(path for path, _ in (*inputs[key], *answers[key]))
                errors.append(f"{listed}: the test {key} needs one input and one answer.")
    return pairs, errors


def natural(name: str) -> tuple[list[tuple[int, str]], str]:
    """A key for sorting, by which 2 comes before 10."""
    parts = re.split(r"([0-9]+)", name)
    digits = [part.lstrip("0") if index % 2 else part for index, part in enumerate(parts)]
    return [(len(part) if index % 2 else 0, part) for index, part in enumerate(digits)], name
