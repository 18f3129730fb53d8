"""Limits that no test reaches, such as `n = 1`. A program can be wrong there alone, in a way that no mutant is.

Nothing is known of the format, so a quantity is known by where it stands in an input.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from authoring.strength.findings import Edge, Findings

ITEM = re.compile(rb'(-?\d{1,30})(?![^\s,"\]}:])|([^\s,"\[\]{}:]+)')
MOST_COLUMNS = 6
MOST_READ_BYTES = 16 << 20  # of all tests together; past it, only their first lines count
FIRST_LINE_BYTES = 200
LINES_FOR_THE_SHAPE = 50


class Edges:
    def __init__(self, findings: Findings, tests: Sequence[Path], limits: Sequence[int], is_function: bool) -> None:
        self._findings, self._tests, self._is_function = findings, tests, is_function
        self._limits = {*limits, *(-limit for limit in limits)}
        self._whole = sum(test.stat().st_size for test in tests) <= MOST_READ_BYTES
        widths: dict[str, set[int]] = defaultdict(set)
        for test in tests:
            for part, line in itertools.islice(self._lines(self._read(test)), LINES_FOR_THE_SHAPE):
                widths[part].add(len(list(itertools.islice(ITEM.finditer(line), MOST_COLUMNS + 1))))
        self._tables = {part for part, seen in widths.items() if len(seen) == 1 and 1 < max(seen) <= MOST_COLUMNS}

    def read_tests(self) -> Iterator[None]:
        findings = self._findings
        for test in self._tests[findings.tests_read :]:
            for name, (least, most) in self._ranges(self._read(test)).items():
                known = findings.ranges.get(name, (least, most))
                findings.ranges[name] = min(least, known[0]), max(most, known[1])
            findings.tests_read += 1
            yield

    def reached_by(self, given: bytes) -> list[Edge]:
        """Where it goes beyond all tests, and as far as a number that the statement or a validator names."""
        edges = []
        for name, (least, most) in self._ranges(given).items():
            tested = self._findings.ranges.get(name, (least, most))
            edges += [Edge(quantity=name, value=least, tested=tested[0])] * (least < tested[0])
            edges += [Edge(quantity=name, value=most, tested=tested[1])] * (most > tested[1])
        return [edge for edge in edges if edge.value in self._limits]

    def _read(self, test: Path) -> bytes:
        with test.open("rb") as file:
            return file.read(-1 if self._whole else FIRST_LINE_BYTES)

    def _lines(self, given: bytes) -> Iterator[tuple[str, bytes]]:
        lines = given.splitlines() if self._whole else given[:FIRST_LINE_BYTES].split(b"\n")[:-1][:1]
        for index, line in enumerate(lines):
            yield f"in argument {index + 1}" if self._is_function else "after line 1" if index else "on line 1", line

    def _ranges(self, given: bytes) -> dict[str, tuple[int, int]]:
        found: dict[tuple[str, str, int], set[int]] = defaultdict(set)
        for part, line in self._lines(given):
            items = ITEM.findall(line)
            for column, (number, word) in enumerate(items, 1):
                what, value = ("number", int(number)) if number else ("word length", len(word))
                found[what, part, column if part in self._tables else 0].add(value)
            if self._is_function and line.startswith((b"[", b"{", b'"')):
                found["count of items", part, 0].add(len(items))
        return {
            f"{what} {part}" + f" (column {column})" * bool(column): (min(values), max(values))
            for (what, part, column), values in found.items()
        }
