"""What a parser hands to the operators: the parts of a program that can be edited, alike for all languages."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from judge.engine.edits.edit import Host, Kind, Span


class Role(Enum):
    BINARY = auto()  # `word` is the operator
    LINK = auto()  # one comparison of a chain, as in `a < b < c`
    UPDATE = auto()  # `word` is `+=`, `++` or the like
    NEGATED = auto()  # by `not`, `!` or `-`, which is the `word`
    CALL = auto()  # `word` is the function's own name, and `parts` are the arguments
    NUMBER = auto()
    WORD = auto()  # such as `true` or `break`
    BOUND = auto()  # an index or a limit, to which ` + 1` can be appended
    CONDITION = auto()
    STATEMENT = auto()
    TYPE = auto()  # `choices` holds what it means, where it is an alias
    NAME = auto()  # `choices` are the other variables that could stand here
    REPAIR = auto()  # `choices` are whole texts that could stand here, all of one `kind`. Only `list_repairs` has them


@dataclass(frozen=True)
class Piece:
    role: Role
    span: Span
    word: Span = Span(0, 0)  # noqa: RUF009 - a tuple
    parts: tuple[Span, ...] = ()
    choices: tuple[str, ...] = ()
    host: Host | None = None
    kind: Kind = Kind.EXPRESSION


def characters_before(source: str) -> Callable[[int], int]:
    """Parsers count bytes of UTF-8."""
    if source.isascii():
        return int
    return [*(index for index, letter in enumerate(source) for _ in letter.encode()), len(source)].__getitem__
