"""The parts of a problem's rules that are stored as JSON, and what makes them sound."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, with_config

MAX_GROUPS = 200
MAX_FRAME_CHARS = 256 << 10
STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)

Text = Annotated[str, Field(max_length=MAX_FRAME_CHARS, pattern=r"^[^\x00]*$")]
TimeFactor = Annotated[float, Field(ge=0.1, le=20)]


@with_config(STRICT)
@dataclass(frozen=True)
class Group:
    """Each test yields a fraction. A group reduces those of its tests, and gives that share of its points."""

    name: Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00]*$")]
    points: Annotated[float, Field(ge=0, le=1e9)]
    rule: Literal["min", "sum", "max"] = "min"  # `sum` is the mean, by the tests' weights
    needs: Sequence[str] = ()  # earlier groups, in which every test must pass for this one to count
    time_limit_ms: Annotated[int, Field(ge=100, le=60_000)] | None = None
    memory_limit_mb: Annotated[int, Field(ge=8, le=4096)] | None = None


@with_config(STRICT)
@dataclass(frozen=True)
class Frame:
    """For one language: what the editor starts with, and the hidden code that is put around the student's."""

    starter: Text = ""
    before: Text = ""
    after: Text = ""


def faults_of_groups(groups: Sequence[Group], tests: Sequence[tuple[str, bool]]) -> Iterator[str]:
    """Each test is given as its group, and whether it is a sample."""
    earlier: set[str] = set()
    used = {group for group, is_sample in tests if group or not is_sample}
    for group in groups:
        if group.name in earlier:
            yield f"There are two groups called {group.name}."
        if group.name not in used:
            yield f"The group {group.name} has no tests."
        for name in (name for name in group.needs if name not in earlier):
            yield f"The group {group.name} needs {name}, which is not a group before it."
        earlier.add(group.name)
    for name in sorted(used - earlier - {""}):
        yield f"Some tests are in the group {name}, which does not exist."
    if groups and "" in used:
        yield "Where there are groups, every hidden test must be in one."
    if groups and not any(group.points for group in groups):
        yield "No group gives any points."
