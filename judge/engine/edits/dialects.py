"""What may stand in place of what, as data."""

from judge.engine.edits.python_dialect import PYTHON
from judge.engine.edits.swaps import ARITHMETIC, JUMPS, OPERATORS, OPPOSITES, Dialect, both_ways, swaps

# Calls that a program can do without: their argument stands in for them.
DISPENSABLE = {"abs", "fabs", "labs", "llabs", "min", "max", "round", "floor", "ceil", "reversed", "set"}
# Calls whose arguments are limits.
RANGES = {"range", "substr", "substring", "copyOfRange"}

C = Dialect(
    swaps(**OPERATORS, arithmetic=f"{ARITHMETIC}; /: %; %: /"),
    swaps(
        opposite=both_ways(f"{OPPOSITES} true/false lower_bound/upper_bound front/back min_element/max_element"),
        jump=JUMPS,
    ),
    ("1", "0"),
    ";",
    swaps(
        narrower="long long: int; long long int: int; long: int; long int: int; int64_t: int; __int128: long long;"
        " unsigned long long: unsigned; uint64_t: unsigned; double: float; long double: float",
        wider="int: long long; float: double",
    ),
)
JAVA = Dialect(
    C.operators,
    swaps(opposite=both_ways(f"{OPPOSITES} true/false first/last pollFirst/pollLast indexOf/lastIndexOf"), jump=JUMPS),
    ("true", "false"),
    ";",
    swaps(narrower="long: int; double: float", wider="int: long; float: double"),
)
DIALECTS = {"python": PYTHON, "pypy": PYTHON, "c": C, "cpp": C, "java": JAVA}
