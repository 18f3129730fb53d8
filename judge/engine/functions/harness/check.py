# mypy: ignore-errors
"""Judges a result by the problem's own test code, which accepts more than one.

The test code runs against the solution, except that the call with this test's arguments gets the student's result.
"""

import inspect
import json
import random
import sys
from pathlib import Path

ACCEPTED, WRONG = 42, 43


def like(value: object, model: object) -> object:
    """JSON has no tuples and no integer keys."""
    if isinstance(value, list) and isinstance(model, (list, tuple)):
        items = [like(item, model[min(at, len(model) - 1)] if model else None) for at, item in enumerate(value)]
        return tuple(items) if isinstance(model, tuple) else items
    if isinstance(value, dict) and isinstance(model, dict) and model:
        key, item = next(iter(model.items()))
        return {type(key)(name): like(it, model.get(type(key)(name), item)) for name, it in value.items()}
    return value


def check(name: str, solution: str, test: str) -> int:
    arguments = [json.loads(line) for line in Path(sys.argv[1]).read_bytes().splitlines() if line.strip()]
    try:
        found = json.load(sys.stdin)
    except ValueError:
        return WRONG
    if found == json.loads(Path(sys.argv[2]).read_bytes()):
        return ACCEPTED
    space, asked = {"__name__": "__main__"}, False
    exec(solution, space)

    def candidate(*given: object, **named: object) -> object:
        nonlocal asked
        call = inspect.signature(space[name]).bind(*given, **named)
        call.apply_defaults()
        is_this_test = json.loads(json.dumps(call.args)) == arguments
        asked = asked or is_this_test
        result = space[name](*given, **named)
        return like(found, result) if is_this_test else result

    random.seed(0)
    try:
        exec(test, {**space, name: candidate})
    except Exception:
        if asked:
            return WRONG
        raise
    if not asked:
        raise ValueError("The test code makes no call with these arguments, so it cannot judge this test.")
    return ACCEPTED
