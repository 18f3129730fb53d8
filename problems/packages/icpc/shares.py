"""What both ways of scoring come down to."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from problems.packages.tree import PackageError


@dataclass(frozen=True)
class Share:
    """A `Group` with its tests. All names are paths from data/."""

    name: str
    tests: list[str]
    points: float
    rule: Literal["min", "sum", "max"] = "min"
    needs: tuple[str, ...] = ()


def points_in(written: Any, key: str, place: str) -> float:
    try:
        points = math.inf if written == "unbounded" else float(written)
    except (TypeError, ValueError):
        points = math.nan
    if points == math.inf:
        raise PackageError(f"{place}: unbounded scores cannot be judged. Set a finite {key}.")
    if not points >= 0:
        raise PackageError(f"{place}: {key} must be a number that is not negative, not {str(written)[:40]!r}.")
    return points
