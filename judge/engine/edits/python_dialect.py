"""What may stand in place of what in Python."""

from judge.engine.edits.swaps import ARITHMETIC, JUMPS, OPERATORS, OPPOSITES, Dialect, both_ways, swaps

PYTHON = Dialect(
    swaps(**OPERATORS, arithmetic=f"{ARITHMETIC}; //: /, *, %; /: //; %: //; **: *; in: not in; not in: in"),
    swaps(
        opposite=both_ways(f"{OPPOSITES} True/False any/all bisect_left/bisect_right lower/upper find/rfind")
        + "; popleft: pop; appendleft: append; bisect: bisect_left; round: int",
        call="sorted: list",
        jump=JUMPS,
    ),
    ("True", "False"),
    "pass",
)
