"""A slip is often copied. Join the edits that mend the same slip in several places into one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from judge.engine.edits.edit import Edit, Kind

COPIED = {
    *(Kind.BOUNDARY, Kind.COMPARISON, Kind.ARITHMETIC, Kind.LOGIC, Kind.CONSTANT, Kind.BOUND, Kind.OPPOSITE),
    *(Kind.FUNCTION, Kind.TEXT, Kind.FORMAT, Kind.RETURN, Kind.WIDER, Kind.NAME),
}
NAME = re.compile(r"[^\W\d]\w*")
CONTEXT_CHARS = 120
MOST_PLACES = 4


def twins_of(edits: Sequence[Edit], source: str) -> Iterator[list[Edit]]:
    """Edits are twins where they make the same change in lines that differ only in their names."""
    alike: dict[tuple[object, ...], list[Edit]] = defaultdict(list)
    for edit in edits:
        if edit.kind in COPIED:
            start, end = edit.surroundings(source)
            sides = source[start : edit.start][-CONTEXT_CHARS:], source[edit.end : end][:CONTEXT_CHARS]
            # A wrong name is the same slip in any line.
            shape = () if edit.kind == Kind.NAME else tuple("".join(NAME.sub("x", it).split()) for it in sides)
            alike[edit.kind, source[edit.start : edit.end], edit.replacement, shape].append(edit)
    return (group for group in alike.values() if 1 < len(group) <= MOST_PLACES)


def joined(twins: Sequence[Edit], source: str) -> Iterator[Edit]:
    """The last two, then the last three, and so on: the first that passes starts at a place that needs it."""
    whole = twins[-1]
    for edit in reversed(twins[:-1]):
        text = edit.replacement + source[edit.end : whole.start] + whole.replacement
        yield (whole := Edit(edit.start, whole.end, text, edit.line, edit.kind))
