"""Smaller versions of an input whose format is not known. A number that counts what is left out changes with it."""

import re
from collections.abc import Callable, Iterator

from aiassist.evidence.counterexample.lessening import lower_numbers, spans
from authoring.strength.changes import NUMBER

Rows = list[list[bytes]]
Place = tuple[int, int]  # a row and a column

REAL = re.compile(rb"(?<![\w.])(-?\d+)\.(\d+)(?![\w.])")
HEAD_WIDTH = 4  # counts stand at the start of a row
MOST_COUNTERS = 3
LONGEST_CASE_LINES = 4


def fewer_lines(given: bytes) -> Iterator[bytes]:
    rows = _rows(given)
    for start, end in spans(len(rows) - 1):
        start, end = start + 1, end + 1
        rest, dropped = rows[:start] + rows[end:], end - start
        counters = [(place, count) for place, count in _numbers_above(rows, start) if dropped <= count < len(rows)]
        # The likeliest counts the lines up to the end.
        counters.sort(key=lambda counter: abs(len(rows) - 1 - counter[0][0] - counter[1]))
        yield from (_text(rest, [place], dropped) for place, _ in counters[:MOST_COUNTERS])
        if len(counters) > 1:  # as of a tree's nodes and edges
            yield _text(rest, [place for place, _ in counters[:2]], dropped)
        yield _text(rest)
    if len(rows[0]) == 1 and rows[0][0].isdigit() and 1 < _number(rows[0][0]) < len(rows):
        yield from _fewer_cases(rows)


def _fewer_cases(rows: Rows) -> Iterator[bytes]:
    """Where the first line counts cases of several lines each."""
    yield from (_text([[b"1"], *rows[1:end]]) for end in range(2, len(rows)))
    for length in range(2, LONGEST_CASE_LINES + 1):
        yield from (_text(rows[:at] + rows[at + length :], [(0, 0)], 1) for at in range(1, len(rows) - length + 1))


def fewer_items(given: bytes) -> Iterator[bytes]:
    rows = _rows(given)
    for at, row in enumerate(rows):
        if len(row) > 1 and _number(row[0]) == len(row) - 1:
            for start, end in spans(len(row) - 1):
                yield _text([*rows[:at], row[: start + 1] + row[end + 1 :], *rows[at + 1 :]], [(at, 0)], end - start)
    yield from _narrower(rows, [len(row) for row in rows], lambda row, start, end: row[:start] + row[end:])


def fewer_letters(given: bytes) -> Iterator[bytes]:
    rows = _rows(given)
    lengths = [len(row[-1]) for row in rows]
    # Leaving out digits would let a program pick a number, unless they are counted, and so are a string.
    for at, row in enumerate(rows):
        if re.fullmatch(rb"[-.\d]+", row[-1]) and all(count != lengths[at] for _, count in _numbers_above(rows, at)):
            lengths[at] = 0
    lengths = [length * row[-1].isascii() for length, row in zip(lengths, rows, strict=True)]
    yield from _narrower(rows, lengths, lambda row, start, end: [*row[:-1], row[-1][:start] + row[-1][end:]])


def _narrower(rows: Rows, widths: list[int], cut: Callable[[list[bytes], int, int], list[bytes]]) -> Iterator[bytes]:
    """Cut the same part from neighbours of one width, as in a grid, or from one row alone."""
    for at, width in enumerate(widths):
        counters = [place for place, count in _numbers_above(rows, at) if count == width][:MOST_COUNTERS]
        last = next((it for it in range(at, len(rows)) if widths[it] != width), len(rows))
        is_first = at == 0 or widths[at - 1] != width or bool(counters and counters[0][0] == at - 1)
        if width < 2 or not is_first:
            continue
        for start, end in (span for span in spans(width) if span != (0, width)):
            for stop in dict.fromkeys([last, at + 1]):
                rest = [*rows[:at], *(cut(row, start, end) for row in rows[at:stop]), *rows[stop:]]
                yield from (_text(rest, [place], end - start) for place in counters)
                if not counters:
                    yield _text(rest)


def lower_values(given: bytes) -> Iterator[bytes]:
    first, gap, body = given.partition(b"\n")
    # By rank, which keeps their order, and closes the gaps that left-out lines made among a graph's nodes.
    ranks = {value: rank for rank, value in enumerate(sorted({int(it) for it in NUMBER.findall(body)}), 1)}
    yield first + gap + NUMBER.sub(lambda found: b"%d" % ranks[int(found[0])], body)
    for found in NUMBER.finditer(given):
        yield from (given[: found.start()] + b"%d" % it + given[found.end() :] for it in lower_numbers(int(found[0])))
    for found in REAL.finditer(given):
        for plainer in (found[1], b"%s.%s" % (found[1], found[2][:1]), b"1.%s" % (b"0" * len(found[2]))):
            yield given[: found.start()] + plainer + given[found.end() :]


STEPS: list[Callable[[bytes], Iterator[bytes]]] = [fewer_lines, fewer_items, fewer_letters, lower_values]


def _rows(given: bytes) -> Rows:
    return [line.split(b" ") for line in given.removesuffix(b"\n").split(b"\n")]


def _number(item: bytes) -> int:
    return int(item) if NUMBER.fullmatch(item) else -1


def _numbers_above(rows: Rows, at: int) -> list[tuple[Place, int]]:
    """Those that could be counts: on the line above, on the nearest with one item, and on the first two."""
    alone = [row for row in range(at) if len(rows[row]) == 1][-1:]
    above = [row for row in dict.fromkeys([at - 1, *alone, 0, 1]) if 0 <= row < at]
    return [((row, column), _number(item)) for row in above for column, item in enumerate(rows[row][:HEAD_WIDTH])]


def _text(rows: Rows, counters: list[Place] | None = None, less: int = 0) -> bytes:
    rows = [list(row) for row in rows]
    for row, column in counters or []:
        rows[row][column] = b"%d" % (int(rows[row][column]) - less)
    return b"".join(b" ".join(row) + b"\n" for row in rows)
