"""The words of a Checktestdata file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NoReturn

MAX_WORD_LENGTH = 1000
TOKEN = re.compile(
    r"""(?P<blank>\s+|\#[^\n]*) | (?P<string>"(?:[^"\\]|\\.)*+") | (?P<name>[a-z][a-z0-9]*)
    | (?P<number>[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?) | (?P<other>[A-Z]+|[<>=!]=|&&|\|\||.)""",
    re.VERBOSE | re.DOTALL,
)
ESCAPE = re.compile(rb'\\([0-7]{1,3}|[ntrb"\\\n])')
ESCAPED = {b"n": b"\n", b"t": b"\t", b"r": b"\r", b"b": b"\b", b'"': b'"', b"\\": b"\\", b"\n": b""}


class Untranslatable(Exception):
    """Its message starts with the line."""


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    line: int
    start: int

    def refuse(self, reason: str) -> NoReturn:
        raise Untranslatable(f"line {self.line}: {reason}.")

    def unescaped(self) -> bytes:
        def character(found: re.Match[bytes]) -> bytes:
            if found[1] not in ESCAPED and int(found[1], 8) > 255:
                self.refuse(f"{found[0].decode()} is not a byte")
            return ESCAPED[found[1]] if found[1] in ESCAPED else bytes([int(found[1], 8)])

        return ESCAPE.sub(character, self.text[1:-1].encode())


class Tokens:
    def __init__(self, text: str) -> None:
        self._text, self._rest = text, _tokens(text)
        self.ahead = next(self._rest)

    def take(self) -> Token:
        token, self.ahead = self.ahead, next(self._rest, self.ahead)
        return token

    def skip(self, text: str) -> bool:
        return self.ahead.text == text and bool(self.take())

    def need(self, *texts: str) -> str:
        if self.ahead.text not in texts:
            self.expected(" or ".join(texts))
        return self.take().text

    def name(self) -> Token:
        if self.ahead.kind != "name":
            self.expected("a variable")
        return self.take()

    def expected(self, what: str) -> NoReturn:
        found = repr(self.ahead.text[:40]) if self.ahead.text else "the end of the file"
        self.ahead.refuse(f"expected {what}, not {found}")

    def text_from(self, token: Token) -> str:
        return " ".join(self._text[token.start : self.ahead.start].split())


def _tokens(text: str) -> Iterator[Token]:
    line = last_line = 1
    for found in TOKEN.finditer(text):
        token = Token(found.lastgroup or "", found[0], line, found.start())
        if token.text == '"':
            token.refuse("a string is not closed")
        if token.kind in ("number", "name") and len(token.text) > MAX_WORD_LENGTH:
            token.refuse(f"a number or a name is longer than {MAX_WORD_LENGTH:,} characters")
        line += token.text.count("\n")
        if token.kind != "blank":
            last_line = line
            yield token
    yield Token("end", "", last_line, len(text))
