"""What every format is read into."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from problems.packages.rules import Frame, Group
from problems.packages.tree import File, PackageError, Tree


@dataclass(frozen=True)
class Case:
    name: str
    is_sample: bool
    input: File
    answer: File  # may be empty, where a checker or an interactor needs none
    group: str = ""
    weight: float = 1
    checker_args: str = ""  # split as a shell would; an interactor gets them too
    validator_args: str = ""


@dataclass(frozen=True)
class Source:
    role: Literal["solution", "generator", "validator", "checker", "interactor"]
    name: str
    language: str
    source: str
    expected_verdict: str = "AC"  # see `Program`
    protocol: Literal["icpc", "testlib", "hustoj", "qingdaou"] = "icpc"
    files: Mapping[str, File] = field(default_factory=dict)  # headers and modules, by their paths from the source


@dataclass(frozen=True)
class Statement:
    markdown: str = ""
    title: str = ""
    attachments: dict[str, File] = field(default_factory=dict)


@dataclass(frozen=True)
class Judging:
    time_limit_ms: int  # 0 where the package's `time_rule` is to find it
    memory_limit_mb: int
    output_limit_mb: int
    comparison: Literal["tokens", "lines", "exact", "any_order", "any_order_deep", "checker", "interactor"] = "tokens"
    case_sensitive: bool = False
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    stop_at_failure: bool = True
    groups: Sequence[Group] = ()
    time_factors: Mapping[str, float] = field(default_factory=dict)
    frames: Mapping[str, Frame] = field(default_factory=dict)
    signature: str = ""
    languages: Sequence[str] = ()


@dataclass(frozen=True)
class TimeRule:
    """How a format derives a time limit: the slowest reference's time, multiplied, then rounded to a step."""

    multiplier: float
    step_ms: int = 1000
    rounding: Literal["up", "nearest"] = "up"


@dataclass(frozen=True)
class Recipe:
    """How a test's input is made."""

    generator: str  # the name of one of the package's programs
    args: tuple[str, ...]
    files: tuple[str, ...] = ()  # the generator writes the input to one of these. With none, it prints it


@dataclass(frozen=True)
class Unbuilt:
    """What a package leaves to its programs, by the tests' names. Until it is built, those files are empty."""

    inputs: Mapping[str, Recipe]
    answers: frozenset[str]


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
    time_rule: TimeRule | None = None
    test_code: str = ""  # Python that calls the function. The calls that it makes become the tests
    unbuilt: Unbuilt | None = None
    editorial: str = ""  # Markdown. It brings no files, since attachments are public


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
    """A format in which a folder holds one problem."""

    recognises: Callable[[set[str]], bool]  # is given the names in a folder, in lower case
    read: Callable[[Tree, Report], Package]  # the result counts only if the report has no errors


@dataclass(frozen=True)
class Entry:
    name: str  # tells it from the others in its file, and stays the same when it is edited
    read: Callable[[Report], Package]  # works only until the next entry is asked for


@dataclass(frozen=True)
class Collection:
    """A format in which one file holds many problems."""

    recognises: Callable[[bytes], bool]  # is given the start of a file, as UTF-8
    entries: Callable[[File], Iterator[Entry]]
