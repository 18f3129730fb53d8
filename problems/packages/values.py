"""The arguments and results of a function, as JSON, and whether they fit its signature."""

import json
import math
import re
from typing import Any

from problems.packages.signature import ANY, STR, Signature, Type

MAX_TEXT_BYTES = 32 << 20
MAX_VALUE_DEPTH = 64
INT_RANGE = range(-(2**63), 2**63)
INT_KEY = re.compile(r"0|-?[1-9][0-9]{0,18}")
SURROGATE = re.compile("[\ud800-\udfff]")
SHOWN_CHARS = 60
ADVICE = "JSON writes strings in double quotes, lists and tuples in [ ], and has true, false and null."


class Misfit(ValueError):
    def __init__(self, complaint: str) -> None:
        self.complaint, self.path = complaint, ""

    def about(self, subject: str) -> str:
        return f"{subject}{self.path} {self.complaint}"


def shown(value: object) -> str:
    text = ""
    for piece in json.JSONEncoder(ensure_ascii=False).iterencode(value):
        if len(text := text + piece[: SHOWN_CHARS + 1]) > SHOWN_CHARS:
            text = text[:SHOWN_CHARS] + "…"
            break
    return text.encode(errors="backslashreplace").decode()


def read_value(text: bytes, type_: Type, *, returned: bool = False) -> Any:
    """Raises Misfit. A value that a program `returned` need not be one that every language could be given."""
    try:
        value = json.loads(text.decode(), object_pairs_hook=None if returned else _without_repeats)
    except Misfit:
        raise
    except UnicodeDecodeError:
        raise Misfit("is not UTF-8 text.") from None
    except json.JSONDecodeError as error:
        place = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        raise Misfit(f"is not one JSON value: {place}. {'' if returned else ADVICE}".strip()) from None
    except RecursionError:
        raise Misfit(f"is nested more than {MAX_VALUE_DEPTH} deep.") from None
    except ValueError:
        raise Misfit("holds an integer of more than 4,300 digits.") from None
    return _conformed(value, type_, returned, 0)


def faults_of_arguments(signature: Signature, text: bytes) -> list[str]:
    if len(text) > MAX_TEXT_BYTES:
        return [f"The arguments may take {MAX_TEXT_BYTES >> 20} MiB."]
    lines = [line for line in text.split(b"\n") if line.strip(b" \t\r")]
    if len(lines) != len(signature.parameters):
        names = ", ".join(name for name, _ in signature.parameters) or "there are none"
        return [f"Give one line of JSON for each argument ({names}). There {_lines(len(lines))}."]
    pairs = zip(signature.parameters, lines, strict=True)
    return [fault for (name, type_), line in pairs for fault in _faults(f"The argument {name}", line, type_)]


def faults_of_answer(signature: Signature, text: bytes) -> list[str]:
    if len(text) > MAX_TEXT_BYTES:
        return [f"The answer may take {MAX_TEXT_BYTES >> 20} MiB."]
    return _faults("The answer", text, signature.result)


def _lines(count: int) -> str:
    return "is 1 line" if count == 1 else f"are {count:,} lines"


def _faults(subject: str, text: bytes, type_: Type) -> list[str]:
    try:
        read_value(text, type_)
    except Misfit as misfit:
        return [misfit.about(subject)]
    return []


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(items := dict(pairs)) < len(pairs):
        raise Misfit("has the same key twice.")
    return items


def _conformed(value: Any, type_: Type, returned: bool, depth: int) -> Any:
    """The value with each number as the kind that its type says."""
    if depth > MAX_VALUE_DEPTH:
        raise Misfit(f"is nested more than {MAX_VALUE_DEPTH} deep.")
    kind, held = type_.kind, type(value)
    if kind == "optional":
        return value if value is None else _conformed(value, type_.items[0], returned, depth)
    if held is list and (kind in ("any", "list") or (kind == "tuple" and len(value) == len(type_.items))):
        types = type_.items or (ANY,)
        if kind != "tuple" and _all_plain(value, types[0]):
            return value
        return [_item(item, at, types[at % len(types)], returned, depth) for at, item in enumerate(value)]
    if held is dict and kind in ("any", "dict"):
        keys, items = type_.items or (STR, ANY)
        for key in value:
            if keys != STR and not (INT_KEY.fullmatch(key) and int(key) in INT_RANGE):
                raise Misfit(f'should have int keys, such as "12", but has {shown(key)}.')
            _conformed(key, STR, returned, depth)
        return {key: _item(item, key, items, returned, depth) for key, item in value.items()}
    if kind == "float" and held is int and value.bit_length() < 1024:
        return float(value)
    if kind == "int" and held is float and returned and value.is_integer():
        return int(value)
    if kind not in ("any", held.__name__) or held is list:
        raise Misfit(f"should be {type_}, but is {shown(value)}.")
    if held is float and not math.isfinite(value):
        raise Misfit(f"should be a finite number, but is {shown(value)}.")
    if not returned and kind == "int" and value not in INT_RANGE:
        raise Misfit("does not fit in 64 bits, as an int must. Any takes larger integers.")
    if not returned and held is str and SURROGATE.search(value):
        raise Misfit("holds half of a surrogate pair, which is not text.")
    return value


def _all_plain(items: list[Any], type_: Type) -> bool:
    """Passes a long list of numbers without a call for each."""
    held = set(map(type, items))
    if held == {int} and type_.kind in ("int", "any"):
        return min(items) in INT_RANGE and max(items) in INT_RANGE
    return held == {float} and type_.kind in ("float", "any") and math.isfinite(sum(items))


def _item(value: Any, at: int | str, type_: Type, returned: bool, depth: int) -> Any:
    try:
        return _conformed(value, type_, returned, depth + 1)
    except Misfit as misfit:
        misfit.path = f"[{shown(at)}]{misfit.path}"[:200]
        raise
