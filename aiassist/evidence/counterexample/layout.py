"""Guess from the samples how a text is laid out, and measure an input by that."""

import itertools
import re
from collections import defaultdict
from collections.abc import Sequence

from aiassist.evidence.counterexample.traits import Traits, form_of
from authoring.strength.edges import MOST_COLUMNS

NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]{1,18})?")  # a longer one is a string of digits
LINES = ("lines after the first", "lines after the second")


class Layout:
    """Which lines of the samples play one part, and which of those parts are tables."""

    def __init__(self, samples: Sequence[bytes]) -> None:
        tables = [_rows(given) for given in samples]
        counts_lines = all(str(len(rows) - 1) in rows[0] for rows in tables)
        self._is_fixed = not counts_lines and len({len(rows) for rows in tables}) == 1 and len(tables[0]) <= 3
        parts = defaultdict(list)
        for rows in tables:
            for at, row in enumerate(rows):
                parts[self._part(at)].append(row)
        self._counted = {part for part, rows in parts.items() if all(_counts_itself(row) for row in rows)}
        widths = {part: {len(row) for row in rows} for part, rows in parts.items() if part not in self._counted}
        self._tables = {part for part, seen in widths.items() if len(seen) == 1 and max(seen) <= MOST_COLUMNS}
        for at in range(1, len(tables[0]) if self._is_fixed else 0):
            if all(str(len(rows[at])) in rows[0] + rows[at - 1] for rows in tables):  # a short list, and its count
                self._tables.discard(self._part(at))
        # Where nothing explains the lines, the first and the widths of all must stay those of a sample.
        self._is_opaque = not (self._is_fixed or counts_lines or "later lines" in self._tables | self._counted)

    def traits(self, given: bytes) -> Traits:
        traits, rows = Traits(), _rows(given)
        traits.lengths[LINES[0]], traits.lengths[LINES[1]] = [len(rows) - 1], [max(0, len(rows) - 2)]
        if self._is_opaque:
            counts = [row[0] for at, row in enumerate(rows, 1) if row == [str(len(rows) - at)]]
            traits.marks.add(("outline", *rows[0], *(str(len(row)) for row in rows), *counts))
        for at, row in enumerate(rows):
            part = self._part(at)
            traits.lengths[f"items of {part}"].append(len(row))
            forms = ["0" if NUMBER.fullmatch(item) else form_of(item) for item in row]
            traits.marks |= {(part, *pair) for pair in itertools.pairwise(["start", *forms, "end"])}
            if part in self._counted and not _counts_itself(row):
                traits.marks.add((part, "miscounted"))
            if len(row) == 1 and row[0].isdigit() and at + 1 < len(rows):
                counts_the_next = row[0] in (str(len(rows[at + 1])), str(len(rows[at + 1][0])))
                traits.marks |= set() if counts_the_next else {(part, "counts no items")}
            for column, item in enumerate(row):
                is_column = part in self._tables or (part in self._counted and column == 0)
                name = f"{part}, column {column}" if is_column else part
                if number := NUMBER.fullmatch(item):
                    traits.numbers[name].append(float(item) if number[1] else int(item))
                    traits.marks.add((name, "real" if number[1] else "number"))
                    traits.single += [name] * (part in self._tables and part != "later lines")
                else:
                    traits.add_word(name, item)
        return traits

    def _part(self, at: int) -> str:
        return f"line {at}" if at == 0 or self._is_fixed else "later lines"


def _rows(given: bytes) -> list[list[str]]:
    return [line.split(" ") for line in given.decode(errors="replace").removesuffix("\n").split("\n")]


def _counts_itself(row: list[str]) -> bool:
    return len(row) > 1 and row[0] == str(len(row) - 1)
