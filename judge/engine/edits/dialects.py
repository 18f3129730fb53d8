"""What may stand in place of what, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from judge.engine.edits.edit import Kind

Swaps = Mapping[str, tuple[tuple[Kind, str], ...]]


def _swaps(**tables: str) -> Swaps:
    """Each table is named after a kind. `a: b, c; d: e` lets b or c replace a, and e replace d."""
    found: dict[str, tuple[tuple[Kind, str], ...]] = {}
    for kind, table in tables.items():
        for rule in table.split(";"):
            word, others = rule.strip().split(": ")
            found[word] = (*found.get(word, ()), *((Kind(kind), other) for other in others.split(", ")))
    return found


def _both_ways(pairs: str) -> str:
    return "; ".join("{0}: {1}; {1}: {0}".format(*pair.split("/")) for pair in pairs.split())


@dataclass(frozen=True)
class Dialect:
    operators: Swaps
    words: Swaps  # keywords, and the names of functions
    truths: tuple[str, str]
    no_statement: str
    types: Swaps = field(default_factory=dict)


_OPERATORS = {
    "boundary": _both_ways("</<= >/>="),
    "comparison": "<: >, !=; <=: >=, ==; >: <, !=; >=: <=, ==; ==: !=, <=, >=; !=: ==, <, >",
    "logic": _both_ways("&&/|| and/or"),
}
_ARITHMETIC = "+: -, *; -: +; *: +; /: *; +=: -=, =; -=: +=, =; *=: +=, =; |=: &=, =; &=: |=; ^=: |=; ^: |; " + (
    _both_ways("&/| <</>> ++/--")
)
_OPPOSITES = "min/max floor/ceil "
_JUMPS = _both_ways("break/continue")

# Calls that a program can do without: their argument stands in for them.
DISPENSABLE = {"abs", "fabs", "labs", "llabs", "min", "max", "round", "floor", "ceil", "reversed", "set"}
# Calls whose arguments are limits.
RANGES = {"range", "substr", "substring", "copyOfRange"}

PYTHON = Dialect(
    _swaps(**_OPERATORS, arithmetic=f"{_ARITHMETIC}; //: /, *, %; /: //; %: //; **: *; in: not in; not in: in"),
    _swaps(
        opposite=_both_ways(f"{_OPPOSITES} True/False any/all bisect_left/bisect_right lower/upper find/rfind")
        + "; popleft: pop; appendleft: append; bisect: bisect_left; round: int",
        call="sorted: list",
        jump=_JUMPS,
    ),
    ("True", "False"),
    "pass",
)
C = Dialect(
    _swaps(**_OPERATORS, arithmetic=f"{_ARITHMETIC}; /: %; %: /"),
    _swaps(
        opposite=_both_ways(f"{_OPPOSITES} true/false lower_bound/upper_bound front/back min_element/max_element"),
        jump=_JUMPS,
    ),
    ("1", "0"),
    ";",
    _swaps(
        narrower="long long: int; long long int: int; long: int; long int: int; int64_t: int; __int128: long long;"
        " unsigned long long: unsigned; uint64_t: unsigned; double: float; long double: float",
        wider="int: long long; float: double",
    ),
)
JAVA = Dialect(
    C.operators,
    _swaps(
        opposite=_both_ways(f"{_OPPOSITES} true/false first/last pollFirst/pollLast indexOf/lastIndexOf"), jump=_JUMPS
    ),
    ("true", "false"),
    ";",
    _swaps(narrower="long: int; double: float", wider="int: long; float: double"),
)
DIALECTS = {"python": PYTHON, "pypy": PYTHON, "c": C, "cpp": C, "java": JAVA}
