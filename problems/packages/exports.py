"""What the exports of other judges have in common: names of languages, limits, samples and groups."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from problems.packages.rules import Group
from problems.packages.schema import Case, Report, Source
from problems.packages.sources import read_code
from problems.packages.tree import File, PackageError, Tree

Model = TypeVar("Model", bound=BaseModel)

OUTPUT_RANGE_MB = (16, 256)
TIME_RANGE_MS = (100, 60_000)
MEMORY_RANGE_MB = (8, 4096)
NOTHING = File.of("", b"")
LANGUAGE_NAMES = {
    "cpp": r"(?:c\+\+|g\+\+|clang\+\+|cpp|cc).*",
    "c": r"c|clang|gcc|c[. ].*",
    "pypy": r".*pypy(?!2).*",
    "python": r"(?:python|py)(?:[. ]?(?:py)?3.*)?",
    "javascript": r"javascript.*|js.*|node.*",
    "java": r"java.*",
    "go": r"go|golang",
    "rust": r"rust.*|rs",
}


def language_named(name: str) -> str | None:
    name = name.strip().lower()
    return next((language for language, names in LANGUAGE_NAMES.items() if re.fullmatch(names, name)), None)


def program_in(tree: Tree, file: File, role: Any, language_name: str = "", **fields: Any) -> Source:
    """Without the name of a language, the file's suffix tells it."""
    language = language_named(language_name)
    if language_name and not language:
        raise PackageError(f"{file.path}: is in {language_name}, which is not run here.")
    code = read_code(tree, file, language, search=("files", "testdata", ""))
    return Source(role, file.path[-200:], code.language, code.source, files=code.files, **fields)


def program_of(name: str, source: str, role: Any, language_name: str, **fields: Any) -> Source:
    return program_in(Tree({}), File.of(name, source.encode()), role, language_name or "no stated language", **fields)


@contextmanager
def skipping(report: Report) -> Iterator[None]:
    """For a program that judging does not depend on."""
    try:
        yield
    except PackageError as reason:
        report.notes.append(f"{reason} Skipped.")


def comparison_by(referee: Source | None) -> Literal["lines", "checker", "interactor"]:
    if referee is None:
        return "lines"
    return "interactor" if referee.role == "interactor" else "checker"


def with_shares(tests: list[Case], referee: Source | None) -> list[Case]:
    """Hydro and HUSTOJ read the points of a testlib program as a share of the test's."""
    if referee and referee.protocol == "testlib":
        return [replace(test, checker_args="--shares") for test in tests]
    return tests


def validated(model: type[Model], content: dict[str, Any] | str, file: File) -> Model:
    """`content` is what a YAML file holds, or the text of a JSON file."""
    try:
        return model.model_validate_json(content) if isinstance(content, str) else model.model_validate(content)
    except ValidationError as error:
        faults = [(file.path, ".".join(map(str, it["loc"])), it["msg"]) for it in error.errors()]
        raise PackageError(*(": ".join(filter(None, fault)) + "." for fault in faults)) from None


def time_limit_ms(stated_ms: float, place: str, report: Report) -> int:
    least, most = TIME_RANGE_MS
    if not 0 < stated_ms <= most:
        report.errors.append(f"{place}: the time limit is {stated_ms:g} ms. It must be above 0, and at most {most:,}.")
        return most
    if stated_ms < least:
        report.notes.append(f"{place}: the time limit was raised from {stated_ms:g} ms to the least, {least}.")
    return max(round(stated_ms), least)


def memory_limit_mb(stated_mb: float, place: str, report: Report) -> int:
    least, most = MEMORY_RANGE_MB
    if not stated_mb > 0:
        report.errors.append(f"{place}: the memory limit must be above 0.")
        return most
    if (limit_mb := min(max(stated_mb, least), most)) != stated_mb:
        report.notes.append(f"{place}: the memory limit was changed from {stated_mb:g} MiB to {limit_mb}.")
    return round(limit_mb)


def output_limit_mb(tests: Iterable[Case]) -> int:
    """These formats state none. Another right output may be longer than the answer."""
    least, most = OUTPUT_RANGE_MB
    largest_bytes = max((test.answer.size_bytes for test in tests), default=0)
    return min(max(math.ceil(2 * largest_bytes / (1 << 20)), least), most)


def shown_samples(texts: Iterable[tuple[str, str]]) -> list[Case]:
    """Samples that were typed into a statement are often inexact. They are in no group, and so cost no points."""

    def file(name: str, text: str) -> File:
        return File.of(name, (text.removesuffix("\n") + "\n" if text else "").encode())

    pairs = [(given, answer) for given, answer in texts if given.strip() or answer.strip()]
    return [
        Case(f"sample{number}", True, file(f"sample{number}.in", given), file(f"sample{number}.out", answer))
        for number, (given, answer) in enumerate(pairs, 1)
    ]


def needed_first(groups: Sequence[Group], place: str) -> list[Group]:
    by_name = {group.name: group for group in groups}
    if unknown := [(group.name, need) for group in groups for need in group.needs if need not in by_name]:
        raise PackageError(*(f"{place}: group {name} needs {need}, which has no tests." for name, need in unknown))
    position = {name: index for index, name in enumerate(by_name)}
    if all(position[need] < position[group.name] for group in groups for need in group.needs):
        return list(groups)
    try:
        return [by_name[name] for name in TopologicalSorter({it.name: it.needs for it in groups}).static_order()]
    except CycleError as error:
        raise PackageError(f"{place}: these groups need each other: {', '.join(error.args[1][1:])}.") from None
