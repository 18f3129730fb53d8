# mypy: ignore-errors
"""Calls a student's Python function. This becomes the body of a function with globals of its own."""

import atexit
import os
import sys

if sys.implementation.name == "cpython":
    # The json package imports `re`, which takes longer than most tests do.
    from _json import encode_basestring, make_encoder, make_scanner

    class Options:
        strict, object_hook, object_pairs_hook = True, None, None
        parse_float, parse_int, parse_constant = float, int, float

    def loads(text: str) -> object:
        return make_scanner(Options)(text, 0)[0]

    def dumps(value: object, default: object) -> str:
        return "".join(make_encoder({}, default, encode_basestring, None, ": ", ", ", False, False, True)(value, 0))
else:
    json = __import__("json")
    loads = json.loads

    def dumps(value: object, default: object) -> str:
        return json.dumps(value, default=default, ensure_ascii=False)


def convert(value: object, shape: object) -> object:
    """JSON has no tuples and no integer keys, and may write a float as an integer."""
    if shape is None or value is None:
        return value
    kind, *items = shape
    if kind == "float":
        return float(value)
    if kind == "dict":
        return {items[0](key): convert(item, items[1]) for key, item in value.items()}
    if kind == "tuple":
        return tuple(map(convert, value, items))
    if items[1] == ("float",) and None not in value:
        return items[0](map(float, value))
    return items[0](value if items[1] is None else [convert(item, items[1]) for item in value])


def start(space: dict, names: list, shapes: list, head: str, any_order: bool) -> object:
    """Runs before the student's code, and returns what is to run after it."""
    channel = os.dup(1)
    os.dup2(2, 1)
    with open(0, "rb", closefd=False) as given:
        lines = [line.decode() for line in map(bytes.strip, given.read().split(b"\n")) if line]
    arguments = [convert(loads(line), shape) for line, shape in zip(lines, shapes)]  # noqa: B905
    del lines
    space["__name__"] = "solution"  # their own `if __name__ == "__main__"` is not for us
    sys.modules["solution"] = sys.modules["__main__"]

    @atexit.register
    def ended_early() -> None:
        if not hasattr(sys, "last_value"):  # which an exception that nothing caught would have set
            sys.stdout.flush()
            os.write(2, b"\nThe program ended before the function returned.\n")
            os._exit(1)

    def find() -> object:
        owner = space.get("Solution")
        for name in names:
            if isinstance(owner, type) and hasattr(owner, name):
                return getattr(owner(), name)
        for name in names:
            if callable(space.get(name)):
                return space[name]
        raise NameError(f"The function is missing. Define it, unindented or in class Solution, as: {head}")

    def listed(value: object) -> list:
        if any_order and isinstance(value, (set, frozenset)):
            return list(value)
        raise TypeError(f"A result cannot hold a value of type {type(value).__name__}. The function is: {head}")

    def finish() -> None:
        function = find()
        try:
            result = function(*arguments)
        except TypeError as error:
            if error.__traceback__.tb_next:
                raise
            raise TypeError(f"{error}. The function must be: {head}") from None
        atexit.unregister(ended_early)
        with open(channel, "wb") as output:
            output.write(dumps(result, listed).encode("utf-8", "backslashreplace") + b"\n")

    return finish
