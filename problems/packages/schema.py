"""What every format is read into."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from problems.packages.tree import File, PackageError, Tree


@dataclass(frozen=True)
class Case:
    name: str
    is_sample: bool
    input: File
    answer: File


@dataclass(frozen=True)
class Source:
    role: Literal["solution", "generator", "validator"]
    name: str
    language: str
    source: str
    expected_verdict: str = "AC"


@dataclass(frozen=True)
class Statement:
    markdown: str = ""
    title: str = ""
    attachments: dict[str, File] = field(default_factory=dict)


@dataclass(frozen=True)
class Judging:
    time_limit_ms: int
    memory_limit_mb: int
    output_limit_mb: int
    comparison: Literal["tokens", "lines", "exact"] = "tokens"
    case_sensitive: bool = False
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None


@dataclass(frozen=True)
class Package:
    title: str
    statement: Statement
    judging: Judging
    tests: list[Case]
    programs: list[Source]
    credit: str = ""
    difficulty: str = ""
    keywords: list[str] = field(default_factory=list)  # each may be one topic, or several with spaces between


@dataclass
class Report:
    """What a reader found. Readers go on after an error, so that the author learns of all at once."""

    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except PackageError as error:
            self.errors.extend(error.args)


@dataclass(frozen=True)
class Format:
    recognises: Callable[[set[str]], bool]  # is given the names in a folder, in lower case
    read: Callable[[Tree, Report], Package]  # the result counts only if the report has no errors
