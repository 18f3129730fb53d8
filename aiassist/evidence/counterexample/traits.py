"""What can be measured of an input whose format is not known. A quantity is named by where it stands."""

import itertools
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from aiassist.evidence.counterexample.arguments import type_at
from authoring.strength.edges import MOST_COLUMNS
from problems.packages.signature import Signature, Type

NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]{1,18})?")  # a longer one is a string of digits
MOST_RELATED = 12
LINES = ("lines after the first", "lines after the second")


class Traits:
    def __init__(self) -> None:
        self.numbers: dict[str, list[float]] = defaultdict(list)
        self.lengths: dict[str, list[float]] = defaultdict(list)
        self.words: dict[str, list[str]] = defaultdict(list)
        self.marks: set[tuple[str, ...]] = set()  # of its form: each must be in some sample
        self.single: list[str] = []  # the numbers of which an input has one

    def add_word(self, name: str, word: str) -> None:
        self.words[name].append(word)
        self.lengths[f"letters of {name}"].append(len(word))
        self.marks.add((name, _form(word)))

    def facts(self) -> set[tuple[str, ...]]:
        found: set[tuple[str, ...]] = set()
        single = {name: self.numbers[name][0] for name in self.single[:MOST_RELATED]}
        lengths = {name: values[0] for name, values in self.lengths.items() if len(set(values)) == 1}
        found |= {("even", name) for name in lengths}
        found |= {("as long", a, b) for a, b in itertools.combinations(sorted(lengths), 2) if lengths[a] == lengths[b]}
        for (a, value), (b, length) in itertools.product(single.items(), lengths.items()):
            found |= {("counts", a, b)} if value == length else set()
            found |= {("within", a, b)} if value <= length else set()
        for (a, value), (b, values) in itertools.product(single.items(), self.numbers.items()):
            # Against a list, a bound is likely only for a count, as that of a graph's nodes.
            if a != b and (b in single or a.startswith("line")) and max(values) <= value:
                found.add(("bounds", a, b))
        for name, values in self.numbers.items():
            found |= {("rising", name)} if values == sorted(values) else set()
            found |= {("distinct", name)} if len(set(values)) == len(values) else set()
        return found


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

    def traits(self, given: bytes) -> Traits:
        traits, rows = Traits(), _rows(given)
        traits.lengths[LINES[0]], traits.lengths[LINES[1]] = [len(rows) - 1], [max(0, len(rows) - 2)]
        for at, row in enumerate(rows):
            part = self._part(at)
            traits.lengths[f"items of {part}"].append(len(row))
            forms = ["0" if NUMBER.fullmatch(item) else _form(item) for item in row]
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
                    traits.marks.add((name, "number"))
                    traits.single += [name] * (part in self._tables and part != "later lines")
                else:
                    traits.add_word(name, item)
        return traits

    def _part(self, at: int) -> str:
        return f"line {at}" if at == 0 or self._is_fixed else "later lines"


def traits_of_call(values: list[Any], signature: Signature) -> Traits:
    traits = Traits()
    for (name, type_), value in zip(signature.parameters, values, strict=True):
        _measure(traits, f"argument {name}", value, type_)
        traits.single += [f"argument {name}"] * (type(value) in (int, float))
    return traits


def _measure(traits: Traits, name: str, value: Any, type_: Type) -> None:
    traits.marks.add((name, type(value).__name__))
    if isinstance(value, str):
        traits.add_word(name, value)
    elif isinstance(value, list | dict):
        traits.lengths[f"items of {name}"].append(len(value))
        for at, item in enumerate(value.values() if isinstance(value, dict) else value):
            _measure(traits, f"{name}[{at if type_.kind == 'tuple' else ''}]", item, type_at(type_, at))
        for key in value if isinstance(value, dict) else ():
            traits.add_word(f"keys of {name}", key)
    elif type(value) in (int, float):
        traits.numbers[name].append(value)


def _rows(given: bytes) -> list[list[str]]:
    return [line.split(" ") for line in given.decode(errors="replace").removesuffix("\n").split("\n")]


def _counts_itself(row: list[str]) -> bool:
    return len(row) > 1 and row[0] == str(len(row) - 1)


def _form(word: str) -> str:
    """Its punctuation, with a letter or a digit for each run of them. Of a row of a maze, nothing is left."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", word)) if re.search(r"\w|^$", word) else "signs"
