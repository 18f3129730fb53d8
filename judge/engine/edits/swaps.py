"""How a dialect is written down, and what all of them share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from judge.engine.edits.edit import Kind

Swaps = Mapping[str, tuple[tuple[Kind, str], ...]]


def swaps(**tables: str) -> Swaps:
    """Each table is named after a kind. `a: b, c; d: e` lets b or c replace a, and e replace d."""
    found: dict[str, tuple[tuple[Kind, str], ...]] = {}
    for kind, table in tables.items():
        for rule in table.split(";"):
            word, others = rule.strip().split(": ")
            found[word] = (*found.get(word, ()), *((Kind(kind), other) for other in others.split(", ")))
    return found


def both_ways(pairs: str) -> str:
    return "; ".join("{0}: {1}; {1}: {0}".format(*pair.split("/")) for pair in pairs.split())


@dataclass(frozen=True)
class Dialect:
    operators: Swaps
    words: Swaps  # keywords, and the names of functions
    truths: tuple[str, str]
    no_statement: str
    types: Swaps = field(default_factory=dict)


OPERATORS = {
    "boundary": both_ways("</<= >/>="),
    "comparison": "<: >, !=; <=: >=, ==; >: <, !=; >=: <=, ==; ==: !=, <=, >=; !=: ==, <, >",
    "logic": both_ways("&&/|| and/or"),
}
ARITHMETIC = "+: -, *; -: +; *: +; /: *; +=: -=, =; -=: +=, =; *=: +=, =; |=: &=, =; &=: |=; ^=: |=; ^: |; " + (
    both_ways("&/| <</>> ++/--")
)
OPPOSITES = "min/max floor/ceil "
JUMPS = both_ways("break/continue")
