"""The arguments of a function, and smaller ones of the same types."""

from collections.abc import Iterator
from typing import Any

from aiassist.evidence.counterexample.lessening import lower_numbers, spans
from judge.engine.functions.calls import as_line
from problems.packages.signature import ANY, Signature, Type
from problems.packages.values import faults_of_arguments, read_value


def read(given: bytes, signature: Signature) -> list[Any] | None:
    """None where they do not fit the signature."""
    if faults_of_arguments(signature, given):
        return None
    lines = [line for line in given.split(b"\n") if line.strip(b" \t\r")]
    return [read_value(line, type_) for line, type_ in zip(lines, signature.types, strict=True)]


def written(values: list[Any]) -> bytes:
    return b"".join(map(as_line, values))


def smaller_calls(given: bytes, signature: Signature) -> Iterator[bytes]:
    values = read(given, signature) or []
    for length in dict.fromkeys(len(value) for value in values if isinstance(value, list | str)):
        # Arguments of one length may have to stay so, and another may be that length.
        if sum(_length(value) == length for value in values) > 1:
            for start, end in spans(length):
                yield written([_cut(value, start, end) if _length(value) == length else value for value in values])
    if values:
        yield from map(written, _smaller(values, Type("tuple", tuple(signature.types))))


def type_at(type_: Type, index: int) -> Type:
    """Of an item of a list, a tuple or a dict."""
    if type_.kind == "optional":
        return type_at(type_.items[0], index)
    return type_.items[index if type_.kind == "tuple" else -1] if type_.items else ANY


def _length(value: Any) -> int | None:
    return len(value) if isinstance(value, list | str) else value if type(value) is int else None


def _cut(value: Any, start: int, end: int) -> Any:
    return value - (end - start) if isinstance(value, int) else value[:start] + value[end:]


def _smaller(value: Any, type_: Type) -> Iterator[Any]:
    if type_.kind == "optional":
        yield None
        yield from _smaller(value, type_.items[0])
    elif isinstance(value, bool):
        return
    elif isinstance(value, int):
        yield from lower_numbers(value)
    elif isinstance(value, float):
        yield from (*map(float, lower_numbers(int(value))), float(int(value)), round(value, 1))
    elif isinstance(value, str):
        yield from (_cut(value, *span) for span in spans(len(value)))
    elif isinstance(value, dict):
        yield from (dict(_cut(list(value.items()), *span)) for span in spans(len(value)))
        for key, item in value.items():
            yield from ({**value, key: less} for less in _smaller(item, type_at(type_, 0)))
    elif isinstance(value, list):
        yield from _smaller_lists(value, type_)


def _smaller_lists(items: list[Any], type_: Type) -> Iterator[list[Any]]:
    if type_.kind != "tuple":
        yield from (_cut(items, *span) for span in spans(len(items)))
        is_grid = len(items) > 1 and all(isinstance(row, list | str) and len(row) == len(items[0]) for row in items)
        if is_grid and type_at(type_, 0).kind in ("list", "str", "any"):
            yield from ([_cut(row, *span) for row in items] for span in spans(len(items[0])))
    for at, item in enumerate(items):
        yield from ([*items[:at], less, *items[at + 1 :]] for less in _smaller(item, type_at(type_, at)))
