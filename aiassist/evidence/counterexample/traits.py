"""What can be measured of an input whose format is not known. A quantity is named by where it stands."""

import itertools
import operator
import re
from collections import defaultdict
from typing import Any

from aiassist.evidence.counterexample.arguments import type_at
from problems.packages.signature import Signature, Type

MOST_RELATED = 12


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
        self.marks.add((name, form_of(word)))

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
            # In a text, a count often bounds a list, as that of a graph's nodes does.
            found |= {("bounds", a, b)} if a.startswith("line") and max(values) <= value else set()
        for name, values in self.numbers.items():
            found |= {("rising", name)} if values == sorted(values) else set()
        for (a, left), (b, right) in itertools.permutations([*self.numbers.items()][:MOST_RELATED], 2):
            if len(left) == len(right) and (a in single) == (b in single):  # as the columns of a table are
                found |= {(it.__name__, a, b) for it in (operator.le, operator.ne) if all(map(it, left, right))}
        lists = {name: values for name, values in self.numbers.items() if name not in self.single}
        lists["all lists"] = [*itertools.chain(*lists.values())]
        for name, values in lists.items():
            found |= {("distinct", name)} if len(set(values)) == len(values) else set()
        return found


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


def form_of(word: str) -> str:
    """Its punctuation, with a letter or a digit for each run of them. Of a row of a maze, nothing is left."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", word)) if re.search(r"\w|^$", word) else "signs"
