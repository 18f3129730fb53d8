"""Find the calls that a prompt's docstring shows. People write them in many ways."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass

from judge.engine.functions.calls import Call

MOST_EXAMPLES = 20
LONGEST_EXAMPLE_CHARS = 1000
TOKEN = re.compile(r"-?\d+(?:\.\d+)?|\w+|[\[\]{}]")


@dataclass(frozen=True)
class Example:
    arguments: str  # literals, in parentheses
    followed_by: str

    def shows(self, result: object) -> bool:
        """Some docstrings contradict their solution. Such an example must not become a test."""
        return bool(re.match(rf"(?:(?:should|returns?|is|gives) )*{_pattern(result)}", _words(self.followed_by)))


def examples_in(prompt: str, name: str) -> list[Example]:
    starts = list(re.finditer(rf"\b{name} ?(?=\()", prompt))[:MOST_EXAMPLES]
    examples = []
    for start, end in zip(starts, [*(it.start() for it in starts[1:]), len(prompt)], strict=False):
        text = prompt[start.end() : end][:LONGEST_EXAMPLE_CHARS]
        if size := next((it.end() for it in re.finditer(r"\)", text) if _are_literals(text[: it.end()])), 0):
            examples.append(Example(text[:size], text[size:].lstrip().partition("\n")[0]))
    return examples


def told_in_words(prompt: str, calls: list[Call]) -> list[Call]:
    """As in "Input: [4, 2]  Output: 2": only names and other words stand between the values."""
    words = _words(prompt)

    def is_told(call: Call) -> bool:
        if not (_pattern(call.result) and any(map(_pattern, call.arguments))):
            return False
        values = map(_pattern, (*call.arguments, call.result))
        return bool(re.search("(?<![^ ])" + r"(?:[^\W\d]\w* ){0,6}".join(values), words))

    return [call for call in calls if len(call.input) < LONGEST_EXAMPLE_CHARS and is_told(call)]


def _are_literals(text: str) -> bool:
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        match ast.parse(f"f{text}", mode="eval").body:
            case ast.Call(ast.Name(), given, named):
                for node in (*given, *(it.value for it in named)):
                    ast.literal_eval(node)
                return True
    return False


def _words(text: str) -> str:
    return "".join(f"{token.removesuffix('.0')} " for token in TOKEN.findall(text.lower()))


def _pattern(value: object) -> str:
    return re.escape(_words(repr(value)[: 2 * LONGEST_EXAMPLE_CHARS]))
