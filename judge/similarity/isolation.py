"""Compare in a child process. It holds no lock of the site's interpreter, yields the CPU to judging, and may die."""

from collections.abc import Mapping, Sequence

from judge.engine.child_process import Bounds, call_in_child
from judge.similarity.comparing import Comparison, Match, Program, compare
from judge.similarity.passages import Passage

# A busy machine leaves it little of the wall time. At a niceness of 19, it would never finish there.
BOUNDS = Bounds(cpu_s=300, wall_s=3600, memory_bytes=2 << 30, niceness=10)


def compare_in_process(programs: Sequence[Program], starters: Mapping[str, str]) -> Comparison:
    """Raises PastLimits."""
    matches, groups, lines, too_plain, cut = call_in_child(_compared, programs, starters, within=BOUNDS)
    return Comparison(
        [Match(left, right, score, list(map(Passage._make, passages))) for left, right, score, passages in matches],
        dict(groups),
        dict(lines),
        too_plain,
        cut,
    )


def _compared(programs: list[list[object]], starters: dict[str, str]) -> list[object]:
    found = compare(list(map(Program._make, programs)), starters)
    return [found.matches, [*found.groups.items()], [*found.lines.items()], found.too_plain, found.cut]
