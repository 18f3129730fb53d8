"""What a template is given: numbers, words, lists and dicts, and outside text that can only be printed fenced."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

EACH = "*"  # in a variable's path: every item of a list
MOST_ITEMS = 500
UNSTATED_LIMIT_CHARS = 500
EDGE = "\0"  # stands where a fence needs a line's end, until the whole prompt is there to tell if it has one


@dataclass
class Shape:
    """The parts of a value that a default template uses, and how it prints the value."""

    parts: dict[str, "Shape"] = field(default_factory=dict)
    bare: bool = False
    limit_chars: int = 0  # of `quote`

    def at(self, path: tuple[str, ...]) -> "Shape":
        return self.parts.setdefault(path[0], Shape()).at(path[1:]) if path else self

    def has(self, path: tuple[str, ...]) -> bool:
        return not path or (path[0] in self.parts and self.parts[path[0]].has(path[1:]))


@dataclass(frozen=True, eq=False, repr=False)
class Quoted:
    """Django's templates cannot name what starts with an underscore."""

    _text: str
    _limit_chars: int
    _numbered: bool = False

    def __str__(self) -> str:
        return EDGE + quote(numbered(self._text) if self._numbered else self._text, self._limit_chars) + EDGE

    __repr__ = __str__

    def __len__(self) -> int:
        return len(self._text)

    def __eq__(self, other: object) -> bool:
        return self._text == other


def plain(value: Any, shape: Shape) -> Any:
    match value:
        case None | bool() | int() | float():
            return value
        case Enum():
            return str(value.value)
        case str():
            text = value.replace(EDGE, "")
            return text if shape.bare else Quoted(text, shape.limit_chars or UNSTATED_LIMIT_CHARS)
        case list() | tuple() if EACH in shape.parts or not shape.parts:
            return [plain(item, shape.parts.get(EACH, shape)) for item in value[:MOST_ITEMS]]
    if not shape.parts:
        return bool(value)
    found = value if isinstance(value, Mapping) else {key: getattr(value, key, None) for key in shape.parts}
    return {key: plain(found[key], part) for key, part in shape.parts.items() if key in found} or bool(value)


def quote(text: str, limit_chars: int) -> str:
    """In a fence that nothing in the text can close."""
    text = shortened(text.strip("\n"), limit_chars)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def shortened(text: str, limit_chars: int) -> str:
    """A long text loses its middle: a traceback's cause is last."""
    if len(text) <= limit_chars:
        return text
    return f"{text[: limit_chars * 2 // 3]}\n[... left out ...]\n{text[len(text) - limit_chars // 3 :]}"


def numbered(source: str) -> str:
    return "\n".join(f"{number}| {line}" for number, line in enumerate(source.rstrip("\n").split("\n"), 1))


def with_fences_apart(prompt: str) -> str:
    return re.sub(f"(?<=[^\n{EDGE}]){EDGE}+(?=[^\n{EDGE}])", "\n", prompt).replace(EDGE, "")
