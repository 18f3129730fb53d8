"""Recorded calls of a function, and the types that they show it to have."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from problems.packages.signature import ANY, BOOL, FLOAT, INT, MAX_TYPE_DEPTH, STR, Signature, Type, optional
from problems.packages.values import INT_RANGE, Misfit, read_value

SCALARS = {bool: BOOL, int: INT, float: FLOAT, str: STR}
LONGEST_TUPLE = 8  # longer ones are taken for sequences


@dataclass(frozen=True)
class Call:
    arguments: list[Any]
    result: Any

    @property
    def input(self) -> bytes:
        return b"".join(map(as_line, self.arguments))


def as_line(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def floats_in(value: object) -> list[float]:
    if isinstance(value, dict | list | tuple):
        return [it for item in (value.values() if isinstance(value, dict) else value) for it in floats_in(item)]
    return [value] if isinstance(value, float) else []


def needs_python(signature: Signature, calls: Sequence[Call]) -> bool:
    """Whether a parameter that takes anything is given a float that JavaScript would take for an integer."""
    untyped = [at for at, type_ in enumerate(signature.types) if ANY in type_.parts()]
    return any(it.is_integer() for call in calls for at in untyped for it in floats_in(call.arguments[at]))


def inferred(hints: Signature, calls: Sequence[Call], *, widen: bool) -> Signature:
    """To `widen` is to make a float of each int in a parameter that is also given floats."""
    parameters = tuple(
        (name, _best(hint, [call.arguments[at] for call in calls], widen))
        for at, (name, hint) in enumerate(hints.parameters)
    )
    return Signature(hints.name, parameters, _best(hints.result, [call.result for call in calls], widen=True))


def _best(hint: Type, values: list[Any], widen: bool) -> Type:
    if ANY in hint.parts() or (FLOAT in hint.parts() and not widen):
        return _type_of(values, widen)
    try:
        for value in values:
            read_value(as_line(value), hint)
    except Misfit:
        return _type_of(values, widen)
    return hint


def _type_of(values: list[Any], widen: bool, depth: int = 0) -> Type:
    present = [value for value in values if value is not None]
    kinds = set(map(type, present))
    if not kinds or depth >= MAX_TYPE_DEPTH - 1:
        return ANY
    if len(present) < len(values):
        return optional(_type_of(present, widen, depth + 1))
    if kinds == {int, float} and widen and all(abs(value) <= 2**53 for value in values if type(value) is int):
        return FLOAT
    if kinds == {tuple} and len(lengths := set(map(len, values))) == 1 and 0 < min(lengths) <= LONGEST_TUPLE:
        return Type("tuple", tuple(_type_of(list(items), widen, depth + 1) for items in zip(*values, strict=True)))
    if kinds <= {list, tuple}:
        return Type("list", (_type_of([it for value in values for it in value], widen, depth + 1),), kinds == {tuple})
    if kinds == {dict} and (keys := _type_of([key for value in values for key in value], False)) in (STR, INT):
        return Type("dict", (keys, _type_of([it for value in values for it in value.values()], widen, depth + 1)))
    if len(kinds) > 1 or (kinds == {int} and not all(value in INT_RANGE for value in values)):
        return ANY
    return SCALARS.get(kinds.pop(), ANY)
