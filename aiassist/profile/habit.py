"""Something that a student has done more than once."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

LEAST_TIMES = 2


@dataclass(frozen=True)
class Habit:
    name: str
    count: int
    out_of: int
    unit: str  # what was counted, in the plural

    def __str__(self) -> str:
        return _("{name} ({count} of {out_of} {unit})").format(**vars(self))


def recurring(names: Iterable[str], out_of: int, unit: str, most: int) -> list[Habit]:
    """The commonest first."""
    counted = Counter(names).most_common(most)
    return [Habit(name, count, out_of, unit) for name, count in counted if count >= LEAST_TIMES]
