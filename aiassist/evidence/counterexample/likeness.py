"""With no validator, a changed input must be like the samples: what holds in all of them must hold in it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from aiassist.evidence.counterexample import arguments
from aiassist.evidence.counterexample.layout import LINES, Layout
from aiassist.evidence.counterexample.traits import Traits, traits_of_call
from problems.packages.signature import Signature

T = TypeVar("T")


class Likeness:
    def __init__(self, samples: Sequence[bytes], signature: Signature | None) -> None:
        self._signature, self._layout = signature, Layout(samples)
        known = [traits for given in samples if (traits := self._traits(given))]
        self._facts = set.intersection(*(traits.facts() for traits in known)) if known else set()
        self._marks = {mark for traits in known for mark in traits.marks}
        self._numbers = _joined(traits.numbers for traits in known)
        self._lengths = _joined(traits.lengths for traits in known)
        self._words = _joined(traits.words for traits in known)
        self._least_positive = min((it for values in self._numbers.values() for it in values if it >= 1), default=1)
        self._counted = {name for relation, *names in self._facts if relation == "counts" for name in names}
        self._counted |= set(LINES) if self._counted & set(LINES) else set()

    def admits(self, given: bytes) -> bool:
        if not self._marks or not (traits := self._traits(given)) or not traits.marks <= self._marks:
            return False
        return (
            all(self._are_usual_numbers(name, values) for name, values in traits.numbers.items())
            and all(self._are_usual_lengths(name, values) for name, values in traits.lengths.items())
            and all(self._are_usual_words(name, words) for name, words in traits.words.items())
            and self._facts <= traits.facts()
        )

    def _are_usual_numbers(self, name: str, values: list[float]) -> bool:
        """Limits are seldom above 1 from below, but zero and negative numbers are often ruled out."""
        seen = self._numbers[name]
        return bool(seen) and min(*seen, self._least_positive) <= min(values) and max(values) <= max(seen)

    def _are_usual_lengths(self, name: str, values: list[float]) -> bool:
        if not (seen := self._lengths[name]):
            return False
        may_vary = name in self._counted or len(set(seen)) > 1
        return (min(*seen, int(name != LINES[1])) if may_vary else seen[0]) <= min(values) and max(values) <= max(seen)

    def _are_usual_words(self, name: str, words: list[str]) -> bool:
        """Words that come again, there or elsewhere, are taken for a fixed vocabulary, such as commands or names."""
        seen = self._words.get(name, [])
        kin = [word for others in self._words.values() if not set(seen).isdisjoint(others) for word in others]
        return set(words) <= set(kin) if len(set(kin)) < len(kin) else set("".join(words)) <= set("".join(seen))

    def _traits(self, given: bytes) -> Traits | None:
        if not self._signature:
            return self._layout.traits(given)
        values = arguments.read(given, self._signature)
        return None if values is None else traits_of_call(values, self._signature)


def _joined(parts: Iterable[Mapping[str, list[T]]]) -> dict[str, list[T]]:
    joined: dict[str, list[T]] = defaultdict(list)
    for part in parts:
        for name, values in part.items():
            joined[name] += values
    return joined
