"""Limits that no test reaches, such as `n = 1`. A program can be wrong there alone, in a way that no mutant is.

Nothing is known of the format, so a quantity is known by where it stands in an input.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from authoring.strength.findings import Edge, Findings

ITEM = re.compile(rb'(-?\d{1,30})(?![^\s,"\]}:])|([^\s,"\[\]{}:]+)')
MOST_COLUMNS = 6
MOST_READ_BYTES = 16 << 20  # of all tests together; past it, only their first lines count
FIRST_LINE_BYTES = 200
LINES_FOR_THE_SHAPE = 50
NUMBER = gettext_noop("number {where}")
WORD_LENGTH = gettext_noop("word length {where}")
ITEM_COUNT = gettext_noop("count of items {where}")


class Edges:
    def __init__(self, findings: Findings, tests: Sequence[Path], limits: Sequence[int], is_function: bool) -> None:
        self._findings, self._tests, self._is_function = findings, tests, is_function
        self._limits = {*limits, *(-limit for limit in limits)}
        self._whole = sum(test.stat().st_size for test in tests) <= MOST_READ_BYTES
        widths: dict[int, set[int]] = defaultdict(set)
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

    def _lines(self, given: bytes) -> Iterator[tuple[int, bytes]]:
        """Each with its part: a function's argument; otherwise 1 for the first line, and 2 for all others."""
        lines = given.splitlines() if self._whole else given[:FIRST_LINE_BYTES].split(b"\n")[:-1][:1]
        for index, line in enumerate(lines):
            yield index + 1 if self._is_function else min(index + 1, 2), line

    def _ranges(self, given: bytes) -> dict[str, tuple[int, int]]:
        found: dict[tuple[str, int, int], set[int]] = defaultdict(set)
        for part, line in self._lines(given):
            items = ITEM.findall(line)
            for column, (number, word) in enumerate(items, 1):
                what, value = (NUMBER, int(number)) if number else (WORD_LENGTH, len(word))
                found[what, part, column if part in self._tables else 0].add(value)
            if self._is_function and line.startswith((b"[", b"{", b'"')):
                found[ITEM_COUNT, part, 0].add(len(items))
        return {self._name(*key): (min(values), max(values)) for key, values in found.items()}

    def _name(self, what: str, part: int, column: int) -> str:
        """In the job's language, which is the same in each of its turns."""
        where = _("in argument {number}") if self._is_function else _("on line 1") if part == 1 else _("after line 1")
        name = _(what).format(where=where.format(number=part))
        return _("{quantity} (column {column})").format(quantity=name, column=column) if column else name
