"""Compare what a function returned with the answer. Both are JSON, so no code of the student's takes part."""

import os
from typing import IO, Any, NamedTuple

from judge.engine import notes
from judge.engine.code import ProblemFault
from judge.engine.compare import Rule, identical, within_tolerance
from judge.engine.functions.pairing import unpaired
from problems.packages.signature import Type
from problems.packages.values import Misfit, read_value, shown

# The longest way to write a number, against the shortest. Anything longer is wrong, and is not worth its memory.
LONGEST_RATIO, LONGEST_EXTRA_BYTES = 16, 1 << 16


class Difference(NamedTuple):
    note: str
    values: dict[str, str]
    path: str = ""


def misfit_of(output: bytes, type_: Type) -> str | None:
    """Why this is no result of that type. A checker can rely on one that is."""
    try:
        read_value(output, type_, returned=True)
    except Misfit as misfit:
        return misfit.about("The result") if output else notes.NO_RESULT
    return None


def first_difference(answer: IO[bytes], output: IO[bytes], type_: Type, rule: Rule) -> str | None:
    same = identical(answer, output)
    answer_bytes, output_bytes = answer.seek(0, os.SEEK_END), output.seek(0, os.SEEK_END)
    if not output_bytes:
        return notes.NO_RESULT
    if same:
        return None
    answer.seek(0)
    output.seek(0)
    try:
        expected = read_value(answer.read(), type_, returned=True)
    except Misfit as misfit:
        raise ProblemFault(misfit.about("A test's answer")) from None
    if output_bytes > LONGEST_RATIO * answer_bytes + LONGEST_EXTRA_BYTES:
        return notes.RESULT_TOO_LONG.format(expected=shown(expected))
    try:
        found = read_value(output.read(), type_, returned=True)
    except Misfit as misfit:
        return misfit.about("The result")
    difference = _difference(expected, found, rule, ordered=not rule.mode.startswith("any_order"))
    return difference.note.format(path=difference.path, **difference.values) if difference else None


def _difference(expected: Any, found: Any, rule: Rule, ordered: bool) -> Difference | None:
    if type(expected) is not type(found) or not isinstance(expected, list | dict):
        if _equal(expected, found, rule):
            return None
        return Difference(notes.VALUE_DIFFERS, {"expected": shown(expected), "found": shown(found)})
    ordered_within = rule.mode != "any_order_deep"
    if isinstance(expected, dict):
        if expected.keys() != found.keys():
            key = min(expected.keys() ^ found.keys())
            return Difference(notes.LACKS_KEY if key in expected else notes.EXTRA_KEY, {"key": shown(key)})
        pairs: Any = ((key, item, found[key]) for key, item in expected.items())
    elif not ordered:
        return _difference_in_any_order(expected, found, rule, ordered_within)
    else:
        pairs, ordered = zip(range(len(expected)), expected, found, strict=False), ordered_within
    for at, a, b in pairs:
        if type(a) is type(b) is int and a == b:
            continue
        if difference := _difference(a, b, rule, ordered):
            return difference._replace(path=f"[{shown(at)}]{difference.path}")
    return _difference_in_length(expected, found)


def _difference_in_any_order(
    expected: list[Any], found: list[Any], rule: Rule, ordered_within: bool
) -> Difference | None:
    if difference := _difference_in_length(expected, found):
        return difference
    missing = unpaired(expected, found, rule, lambda a, b: not _difference(a, b, rule, ordered_within))
    return None if missing is None else Difference(notes.LACKS_ITEM, {"item": shown(expected[missing])})


def _difference_in_length(expected: Any, found: Any) -> Difference | None:
    if len(expected) == len(found):
        return None
    return Difference(notes.LENGTH_DIFFERS, {"expected": f"{len(expected):,}", "found": f"{len(found):,}"})


def _equal(expected: Any, found: Any, rule: Rule) -> bool:
    if type(expected) is float and type(found) in (int, float):
        if rule.absolute_tolerance or rule.relative_tolerance:
            return (abs(found) < 2**1023 and within_tolerance(expected, float(found), rule)) or expected == found
    elif isinstance(expected, str) and isinstance(found, str) and not rule.case_sensitive:
        return expected.lower() == found.lower()
    return bool(expected == found) and isinstance(expected, bool) == isinstance(found, bool)
