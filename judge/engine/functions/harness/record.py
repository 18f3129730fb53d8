# mypy: ignore-errors
"""Runs a package's test code against its solution and prints the calls, or calls the solution with given arguments."""

import contextlib
import inspect
import json
import math
import os
import random
import sys
import time

from call import convert

MOST_CALLS = 2000


def refuse(reason: str) -> None:
    """Test code may catch an exception, but cannot undo this."""
    sys.__stdout__.write(json.dumps({"refusal": reason}))
    sys.__stdout__.flush()
    os._exit(0)


def tagged(value: object) -> object:
    """A copy as JSON, in which tuples and the kinds of keys can still be told."""
    if isinstance(value, dict):
        if not any(all(type(key) is kind for key in value) for kind in (str, int)):
            refuse(f"The keys of a dict must be all str or all int, and those of {value!r:.200} are not.")
        return {"dict": [[key, tagged(item)] for key, item in value.items()]}
    if isinstance(value, (list, tuple)):
        items = [tagged(item) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    if type(value) not in (type(None), bool, int, float, str) or (type(value) is float and not math.isfinite(value)):
        refuse(f"A test cannot hold the {type(value).__name__} {value!r:.200}.")
    return value


def record(job: dict, space: dict) -> dict:
    function, calls, slowest = space[job["name"]], {}, 0
    signature = inspect.signature(function)

    def bound(*given: object, **named: object) -> list:
        arguments = signature.bind(*given, **named)
        arguments.apply_defaults()
        return tagged(list(arguments.args))

    def candidate(*given: object, **named: object) -> object:
        nonlocal slowest
        arguments, start = bound(*given, **named), time.process_time()
        try:
            result = function(*given, **named)
        except Exception as error:
            refuse(f"The solution raises {error!r:.200} for {given!r:.200}, and only results can be judged.")
        slowest = max(slowest, time.process_time() - start)
        if calls.setdefault(json.dumps(arguments), tagged(result)) != tagged(result):
            refuse(f"The solution gives different results for the same arguments, {given!r:.200}.")
        if len(calls) > MOST_CALLS:
            refuse(f"The test code makes more than {MOST_CALLS:,} different calls.")
        return result

    random.seed(0)
    exec(compile(job["test"], "test", "exec"), {**space, job["name"]: candidate})
    examples = []
    for at, example in enumerate(job["examples"]):
        with contextlib.suppress(Exception):
            examples.append([at, eval(f"f{example}", {"f": bound}), tagged(eval(f"f{example}", {"f": function}))])
    return {"calls": [[json.loads(key), it] for key, it in calls.items()], "examples": examples, "seconds": slowest}


def replay(job: dict, space: dict) -> dict:
    shapes, results = eval(job["shapes"]), []
    for arguments in job["arguments"]:
        try:
            results.append(tagged(space[job["name"]](*map(convert, arguments, shapes))))
        except Exception:
            break
    return {"results": results}


if __name__ == "__main__":
    request, solution = json.load(sys.stdin), {"__name__": "__main__"}
    with contextlib.redirect_stdout(sys.stderr):
        exec(compile(request["solution"], "solution", "exec"), solution)
        reply = (record if "test" in request else replay)(request, solution)
    json.dump(reply, sys.stdout)
