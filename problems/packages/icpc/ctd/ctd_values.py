"""Checktestdata's values: integers, exact fractions for its floats, strings and arrays."""

from collections import Counter
from fractions import Fraction
from functools import total_ordering
from typing import Any

MAX_POWER_BITS = 1 << 22

Number = int | Fraction


@total_ordering
class Text:
    """Unlike bytes, it cannot be added, repeated or compared with a number."""

    __slots__ = ("content",)

    def __init__(self, content: bytes) -> None:
        self.content = content

    def __eq__(self, other: Any) -> bool:
        return self.content == other.content

    def __lt__(self, other: "Text") -> bool:
        return self.content < other.content

    def __hash__(self) -> int:
        return hash(self.content)


class Searchable(dict[Any, Any]):
    """An array that INARRAY looks through, often once for each of its values."""

    def __init__(self) -> None:
        self._counts: Counter[Any] = Counter()

    def __setitem__(self, index: Any, value: Any) -> None:
        if index in self:
            self._counts[self[index]] -= 1
        self._counts[value] += 1
        super().__setitem__(index, value)

    def clear(self) -> None:
        self._counts.clear()
        super().clear()

    def holds(self, value: Any) -> bool:
        return self._counts[value] > 0


def unique(first: dict[Any, Any], *others: dict[Any, Any]) -> bool:
    if any(other.keys() != first.keys() for other in others):
        return False
    columns = (map(array.__getitem__, first) for array in (first, *others))
    return len(set(zip(*columns, strict=True))) == len(first)


def divide(left: Number, right: Number) -> Number:
    """Integers round towards zero, as in C."""
    if isinstance(left, int) and isinstance(right, int):
        return left // right if (left < 0) == (right < 0) else -(-left // right)
    return Fraction(left) / right


def remainder(left: Number, right: Number) -> Number:
    if not (isinstance(left, int) and isinstance(right, int)):
        raise ValueError("The validator uses % on something other than integers")
    return left - right * divide(left, right)


def power(base: Number, exponent: Number, max_bits: int = MAX_POWER_BITS) -> Number:
    if not isinstance(exponent, int) or not 0 <= exponent < 1 << 64:
        raise ValueError("An exponent must be an integer from 0 to 2^64 - 1")
    if (bits_of(base) - 1) * exponent > max_bits:
        raise ValueError(f"A power may have at most {max_bits:,} bits")
    return base**exponent


def bits_of(number: Number) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def count(number: Number) -> int:
    if not isinstance(number, int) or not 0 <= number < 1 << 32:
        raise ValueError("A count must be an integer from 0 to 2^32 - 1")
    return number
