"""The harness for Python. It stands in the program's own file, which is compiled once for all tests."""

import functools
import re
import textwrap

from judge.engine.functions.wrapping import Harness, Task, harness_file
from problems.packages.signature import INT, Signature, Type

# Other sites import these for the student.
TYPING_NAMES = re.compile(
    r"\b(?:Any|Callable|DefaultDict|Deque|Dict|FrozenSet|Iterable|Iterator|List|Mapping|Optional|Sequence|Set|Tuple"
    r"|Union)\b"
)


def harness(task: Task, language: str) -> Harness:
    arguments = f"globals(), {task.names}, {conversions(task.signature)}, {f'def {task.signature}'!r}, {task.any_order}"
    lines = [_start(), f"__assay__ = type(__assay__)(__assay__.__code__, {{'__name__': 'assay'}})()({arguments})"]
    if names := sorted(set(TYPING_NAMES.findall(task.whole))):
        lines.append(f"from typing import {', '.join(names)}")
    if language == "pypy":
        lines.append("import json")  # which has it loaded once for all tests
    return Harness("\n".join(lines), "__assay__()")


def conversions(signature: Signature) -> str:
    return f"[{', '.join(map(_conversion, signature.types))}]"


@functools.cache
def _start() -> str:
    return f"def __assay__():\n{textwrap.indent(harness_file('call.py'), ' ')} return start"


def _conversion(type_: Type) -> str:
    """What `convert` takes, which is None where JSON already gives the right thing."""
    items = [_conversion(item) for item in type_.items]
    match type_.kind:
        case "float":
            return "('float',)"
        case "optional":
            return items[0]
        case "tuple":
            return f"('tuple', {', '.join(items)})"
        case "list" if type_.frozen or items[0] != "None":
            return f"('list', {'tuple' if type_.frozen else 'list'}, {items[0]})"
        case "dict" if type_.items[0] == INT or items[1] != "None":
            return f"('dict', {type_.items[0]}, {items[1]})"
    return "None"
