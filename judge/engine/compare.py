"""Compare a program's output with the answer, as bytes, a block at a time."""

import itertools
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO

from judge.engine import notes

BLOCK_BYTES = 1 << 18
# Stricter than float(), which also takes nan, inf and 1_0.
NUMBER = re.compile(rb"[+-]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?+\d++)?+")
INTEGER = re.compile(rb"([+-]?+)(?=\d)0*+(\d*+)")
SPACE = re.compile(rb"(\s+)")
LAST_SPACE = re.compile(rb".*\s", re.DOTALL)


@dataclass(frozen=True)
class Rule:
    mode: str = "tokens"
    case_sensitive: bool = True
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None


def first_difference(answer: IO[bytes], output: IO[bytes], rule: Rule) -> str | None:
    """A sentence that says where they differ, or None where the output is right."""
    if identical(answer, output):
        return None
    note, split, missing = MODES[rule.mode]
    answer.seek(0)
    output.seek(0)
    pairs = itertools.zip_longest(split(answer), split(output))
    for number, (expected, found) in enumerate(pairs, 1):
        if expected == found:
            continue
        if not _equivalent(missing if expected is None else expected, missing if found is None else found, rule):
            return note.format(number=number, expected=_show(expected), found=_show(found))
    return None


def identical(answer: IO[bytes], output: IO[bytes]) -> bool:
    while (block := answer.read(BLOCK_BYTES)) == output.read(BLOCK_BYTES):
        if not block:
            return True
    return False


def _tokens(file: IO[bytes]) -> Iterator[bytes]:
    def blocks() -> Iterator[bytes]:
        unfinished: list[bytes] = []
        while block := file.read(BLOCK_BYTES):
            if whole := LAST_SPACE.match(block):
                yield b"".join([*unfinished, whole[0]])
                unfinished = []
            unfinished.append(block[whole.end() if whole else 0 :])
        yield b"".join(unfinished)

    return itertools.chain.from_iterable(map(bytes.split, blocks()))


def _trimmed_lines(file: IO[bytes]) -> Iterator[bytes]:
    return map(bytes.rstrip, file)


def _exact_lines(file: IO[bytes]) -> Iterator[bytes]:
    return (line.removesuffix(b"\n") for line in file)


# The note on a unit that differs, how to split into units, and what a missing unit counts as.
MODES: dict[str, tuple[str, Callable[[IO[bytes]], Iterator[bytes]], bytes | None]] = {
    "tokens": (notes.TOKEN_DIFFERS, _tokens, None),
    "lines": (notes.LINE_DIFFERS, _trimmed_lines, b""),
    "exact": (notes.LINE_DIFFERS, _exact_lines, None),
}


def _equivalent(expected: bytes | None, found: bytes | None, rule: Rule) -> bool:
    if expected is None or found is None:
        return False
    if not rule.case_sensitive:
        expected, found = expected.lower(), found.lower()
    if expected == found or (rule.absolute_tolerance is None and rule.relative_tolerance is None):
        return expected == found
    if _close(expected, found, rule):
        return True
    pairs = itertools.zip_longest(SPACE.split(expected), SPACE.split(found), fillvalue=b"")
    return all(a == b or _close(a, b, rule) for a, b in pairs)


def _close(expected: bytes, found: bytes, rule: Rule) -> bool:
    # A count or an index is not nearly right, and above 2**53 floats cannot even tell neighbours apart.
    if (a := INTEGER.fullmatch(expected)) and (b := INTEGER.fullmatch(found)):
        return a[2] == b[2] and (not a[2] or (a[1] == b"-") == (b[1] == b"-"))
    if not (NUMBER.fullmatch(expected) and NUMBER.fullmatch(found)):
        return False
    return within_tolerance(float(expected), float(found), rule)


def within_tolerance(x: float, y: float, rule: Rule) -> bool:
    """The relative tolerance is taken of `x`."""
    allowed = max(rule.absolute_tolerance or 0, (rule.relative_tolerance or 0) * abs(x))
    # An error of exactly the tolerance is within it, however the decimals were rounded to binary.
    return math.isfinite(x - y) and abs(x - y) <= allowed + math.ulp(max(abs(x), abs(y))) + math.ulp(allowed)


def _show(unit: bytes | None) -> str:
    if unit is None:
        return notes.END_OF_OUTPUT
    return repr(unit[:60].decode(errors="replace")) + ("…" if len(unit) > 60 else "")
