"""Put a problem's hidden code around a student's."""

from collections.abc import Callable
from dataclasses import dataclass

from judge.engine.code import Code
from judge.engine.rules import Rules


@dataclass(frozen=True)
class Framed:
    code: Code
    own_lines: Callable[[str], str] = str  # rewrites a compiler's or a runtime's message for the student's source


def framed(code: Code, rules: Rules) -> Framed:
    if rules.frames or rules.signature:
        raise NotImplementedError
    return Framed(code)
