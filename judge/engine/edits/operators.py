"""Turn each piece of a program into its edits. An edit is one of the text, so brackets are never implied."""

import re
from collections.abc import Callable, Iterator

from judge.engine.edits.dialects import DISPENSABLE
from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.pieces import Piece, Role
from judge.engine.edits.python_dialect import PYTHON
from judge.engine.edits.swaps import Dialect, Swaps

Changes = Iterator[tuple[Kind, Span, str]]

INTEGER = re.compile(r"(0|[1-9][\d_']{0,30})([uUlL]*)")
SIMPLE = re.compile(r"[\w.]+(?:\[[^\[\]]*\]|\([^()]*\))*|\([^()]*\)")
ENDS_IN_CONSTANT = re.compile(r"(?:^|[-+]\s*)\d+$")  # changing that constant is the same edit
WITHOUT_AN_OPERAND = {
    **dict.fromkeys(("+", "-", "*", "/", "//", "&", "|", "^"), Kind.OPERAND),
    **dict.fromkeys(("and", "or", "&&", "||"), Kind.CONDITION),
}
UNEVEN = {"-", "/", "//", "%"}


class Operators:
    def __init__(self, source: str, dialect: Dialect) -> None:
        self._source, self._dialect = source, dialect
        self._by_role: dict[Role, Callable[[Piece], Changes]] = {
            Role.BINARY: self._binary,
            Role.LINK: self._link,
            Role.UPDATE: lambda piece: self._swapped(piece.word, dialect.operators),
            Role.NEGATED: lambda piece: iter([(Kind.NEGATION, piece.span, self._sides(piece)[1])]),
            Role.CALL: self._call,
            Role.NUMBER: self._number,
            Role.WORD: lambda piece: self._swapped(piece.span, dialect.words),
            Role.BOUND: self._bound,
            Role.CONDITION: lambda piece: ((Kind.CONDITION, piece.span, truth) for truth in dialect.truths),
            Role.STATEMENT: self._statement,
            Role.TYPE: lambda piece: self._swapped(piece.span, dialect.types, *piece.choices),
            Role.REPAIR: lambda piece: ((piece.kind, piece.span, text) for text in piece.choices),
            Role.NAME: lambda piece: ((Kind.NAME, piece.span, name) for name in piece.choices),
        }

    def changes(self, piece: Piece) -> Changes:
        return self._by_role[piece.role](piece)

    def _text(self, span: Span) -> str:
        return self._source[span.start : span.end]

    def _sides(self, piece: Piece) -> tuple[str, str]:
        left, right = Span(piece.span.start, piece.word.start), Span(piece.word.end, piece.span.end)
        return self._text(left).strip(" \t"), self._text(right).strip(" \t")

    def _swapped(self, span: Span, swaps: Swaps, meaning: str = "") -> Changes:
        return ((kind, span, other) for kind, other in swaps.get(" ".join((meaning or self._text(span)).split()), ()))

    def _binary(self, piece: Piece) -> Changes:
        yield from self._swapped(piece.word, self._dialect.operators)
        word, (left, right) = self._text(piece.word), self._sides(piece)
        if word == "%":
            yield Kind.MODULUS, piece.span, left
        if kind := WITHOUT_AN_OPERAND.get(word):
            yield from ((kind, piece.span, side) for side in (left, right))
        if word in UNEVEN:
            yield Kind.ORDER, piece.span, f"{_bracketed(right)} {word} {_bracketed(left)}"
        if word == "//" and self._dialect is PYTHON:
            yield Kind.NARROWER, piece.span, f"int({left} / {right})"

    def _link(self, piece: Piece) -> Changes:
        yield from self._swapped(piece.word, self._dialect.operators)
        yield from ((Kind.CONDITION, piece.span, side) for side in self._sides(piece))

    def _call(self, piece: Piece) -> Changes:
        yield from self._swapped(piece.word, self._dialect.words)
        name, arguments = self._text(piece.word), [self._text(part) for part in piece.parts]
        if name in DISPENSABLE and not (name in ("min", "max") and len(arguments) == 1):
            yield from ((Kind.CALL, piece.span, _bracketed(argument)) for argument in arguments)
        elif len(arguments) == 2:
            first, second = piece.parts
            between = self._text(Span(first.end, second.start))
            yield Kind.ORDER, Span(first.start, second.end), between.join(reversed(arguments))

    def _number(self, piece: Piece) -> Changes:
        if not (match := INTEGER.fullmatch(self._text(piece.span))):
            return
        value, suffix = int(re.sub("[_']", "", match[1])), match[2]
        after_sign = self._source[max(0, piece.span.start - 8) : piece.span.start].rstrip().endswith(("+", "-"))
        yield Kind.CONSTANT, piece.span, f"{value + 1}{suffix}"
        yield Kind.CONSTANT, piece.span, f"(-1{suffix})" if after_sign and not value else f"{value - 1}{suffix}"
        if "l" in suffix.lower() and value < 1 << 31:
            yield Kind.NARROWER, piece.span, match[1]

    def _bound(self, piece: Piece) -> Changes:
        if not ENDS_IN_CONSTANT.search(text := self._text(piece.span)):
            yield from ((Kind.BOUND, piece.span, f"{text} {sign} 1") for sign in "+-")

    def _statement(self, piece: Piece) -> Changes:
        kind = Kind.MODULUS if re.match(r"[^=\n]*%=", self._text(piece.span)) else Kind.STATEMENT
        yield kind, piece.span, self._dialect.no_statement


def _bracketed(text: str) -> str:
    return text if SIMPLE.fullmatch(text) else f"({text})"
