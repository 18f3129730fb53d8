"""Read an input strictly, for a validator that was translated from Checktestdata."""

import linecache
import math
import re
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import NoReturn

VALID, INVALID = 42, 43
MAX_DIGITS = 100_000  # of a float and of its power of ten: exact arithmetic takes quadratic time
INTEGER = re.compile(rb"0(?![0-9])|-?[1-9][0-9]*").match
FLOAT = re.compile(rb"(-?[0-9]+)(?:\.([0-9]+))?(?:[eE]([+-]?[0-9]+))?").match

Number = int | Fraction


def exact(written: re.Match[bytes]) -> Fraction:
    whole, decimals, exponent = written.groups(b"")
    if len(written[0]) > MAX_DIGITS or abs(shift := int(exponent or 0) - len(decimals)) > MAX_DIGITS:
        raise ValueError(f"A float may have at most {MAX_DIGITS:,} digits")
    digits = int(whole + decimals)
    return Fraction(digits, 10**-shift) if shift < 0 else Fraction(digits * 10**shift)


def shown(number: Number) -> str:
    if not -(10**40) <= number <= 10**40:
        return "a huge negative number" if number < 0 else "a huge number"
    return str(number if number.denominator == 1 else float(number))


def rounded(number: Number) -> float:
    try:
        return number.numerator / number.denominator
    except OverflowError:
        return math.inf if number > 0 else -math.inf


class Input:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def expected(self, what: str) -> NoReturn:
        ahead = re.match(rb"\S{1,40}|\s", self.data[self.at : self.at + 40])
        raise ValueError(f"Expected {what}, not {repr(ahead[0])[1:] if ahead else 'the end of the input'}")

    def space(self) -> None:
        if not self.data.startswith(b" ", self.at):
            self.expected("a space")
        self.at += 1

    def newline(self) -> None:
        if not self.data.startswith(b"\n", self.at):
            self.expected("a line break")
        self.at += 1

    def is_at_end(self) -> bool:
        return self.at == len(self.data)

    def is_at_one_of(self, characters: bytes) -> bool:
        return self.at < len(self.data) and self.data[self.at] in characters

    def end(self) -> None:
        if not self.is_at_end():
            self.expected("the end of the input")

    def string(self, wanted: bytes) -> None:
        if not self.data.startswith(wanted, self.at):
            self.expected(repr(wanted[:80])[1:])
        self.at += len(wanted)

    def regex(self, matcher: Callable[[bytes], Callable[[bytes, int], int]], pattern: bytes) -> bytes:
        if (end := matcher(pattern)(self.data, self.at)) < 0:
            self.expected(f"a match of {repr(pattern[:80])[1:]}")
        start, self.at = self.at, end
        return self.data[start:end]

    def integer(self, low: Number, high: Number) -> int:
        if (found := INTEGER(self.data, self.at)) is None:
            self.expected(f"an integer from {shown(low)} to {shown(high)}, with no plus sign or leading zero")
        written = found[0]
        # Converting a very long number would take minutes, only to find it out of range.
        is_too_long = len(written) > 100 and len(written) > int(max(-low, high)).bit_length() // 3 + 2
        if is_too_long or not low <= (value := int(written)) <= high:
            self.expected(f"an integer from {shown(low)} to {shown(high)}")
        self.at += len(written)
        return value

    def floating(
        self, low: Number, high: Number, decimals: tuple[int, int] | None = None, notation: str = ""
    ) -> re.Match[bytes]:
        found = FLOAT(self.data, self.at)
        # Rounding keeps order, so only a number that rounds to a bound needs slow, exact arithmetic.
        if not found or not (rounded(low) < float(found[0]) < rounded(high) or low <= exact(found) <= high):
            self.expected(f"a number from {shown(low)} to {shown(high)}")
        if notation and (notation == "SCIENTIFIC") != bool(found[3]):
            self.expected(f"a number in {notation.lower()} notation")
        if decimals and not decimals[0] <= len(found[2] or b"") <= decimals[1]:
            self.expected(f"a number with {decimals[0]} to {decimals[1]} decimals")
        if decimals and found[3] and not re.fullmatch(rb"-?[1-9]", found[1]):
            self.expected("one digit from 1 to 9 before the point")
        self.at = found.end()
        return found


def objection(validate: Callable[[Input], None], data: bytes) -> str:
    """Why the input is not valid, or an empty string."""
    read = Input(data)
    try:
        validate(read)
        read.end()
    except (ValueError, ZeroDivisionError, TypeError, AttributeError, NameError, KeyError) as error:
        line, column = data.count(b"\n", 0, read.at) + 1, read.at - data.rfind(b"\n", 0, read.at)
        return f"Line {line}, column {column}: {_reason(error)}{_origin(error, validate)}."
    return ""


def _reason(error: Exception) -> str:
    if isinstance(error, NameError | KeyError):
        return "The validator uses a variable that has no value"
    if isinstance(error, TypeError | AttributeError):
        return "The validator mixes up strings and numbers"
    return "The validator divides by zero" if isinstance(error, ZeroDivisionError) else str(error)


def _origin(error: Exception, validate: Callable[[Input], None]) -> str:
    """Each statement of the validator ends with a comment that names its line in the original."""
    step = error.__traceback__.tb_next if error.__traceback__ else None
    if step is None or step.tb_frame.f_code is not validate.__code__:
        return ""
    found = re.search(r"# line_(\d+)$", linecache.getline(validate.__code__.co_filename, step.tb_lineno))
    return f" (line {found[1]} of the .ctd file)" if found else ""


def main(validate: Callable[[Input], None]) -> NoReturn:
    sys.set_int_max_str_digits(0)
    if reason := objection(validate, sys.stdin.buffer.read()):
        print(reason, file=sys.stderr)
    sys.exit(INVALID if reason else VALID)
