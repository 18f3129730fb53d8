"""Expand C macros, within a budget."""

import re
from dataclasses import dataclass

from aiassist.guard.reading import Reading, TooComplex

MAX_EXPANDED_CHARS = 500_000
MAX_NESTING = 64

# Numbers are here for their separators: the ' in 1'000 opens no character.
LITERAL = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?|\b\d(?:'?\w|\.)*+"""
_TOKEN = re.compile(LITERAL + r"|\w+|\#\#|\\\n|\S|\n|[^\S\n]+", re.DOTALL)
_DEFINITION = re.compile(r"(\w+)(?:\(([^)]*)\))?(.*)", re.DOTALL)
_PASTE = re.compile(r"\s*+##\s*+|(\s++)")

Token = tuple[str, frozenset[str]]  # with the macros that made it, which must not expand in it again
_BY_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Macro:
    parameters: tuple[str, ...] | None
    variadic: bool
    body: tuple[str, ...]


class Macros:
    def __init__(self, reading: Reading, predefined: tuple[str, ...]) -> None:
        self.reading, self.predefined = reading, predefined
        self.defined: dict[str, Macro] = {}
        self._expanded_chars = 0

    def define(self, definition: str) -> None:
        if match := _DEFINITION.match(definition):
            name, listed, body = match.groups()
            parameters = None
            if listed is not None:
                parameters = tuple(one.strip(" \t.") or "__VA_ARGS__" for one in listed.split(","))
            tokens = _TOKEN.findall(_PASTE.sub(lambda found: found[1] or "##", body.strip()))
            self.defined[name] = Macro(parameters, "..." in (listed or ""), tuple(tokens))

    def expand(self, code: str) -> str:
        if not self.defined:
            return code
        self.reading.check_size(code)
        return "".join(text for text, _ in self._expand([(text, _BY_NONE) for text in _TOKEN.findall(code)], 0))

    def _expand(self, tokens: list[Token], depth: int) -> list[Token]:
        pending, output = tokens[::-1], []
        while pending:
            token = name, made_by = pending.pop()
            macro = self.defined.get(name)
            if not macro or name in made_by or (macro.parameters is not None and not _opens_call(pending)):
                output.append(token)
                continue
            if depth + len(made_by) > MAX_NESTING:
                raise TooComplex
            self.reading.check_time()
            arguments, line_ends = _take_arguments(pending, macro) if macro.parameters is not None else ({}, 0)
            pending += [("\n", _BY_NONE)] * line_ends
            pending += reversed(self._substitute(macro, arguments, made_by | {name}, depth))
        return output

    def _substitute(
        self, macro: Macro, arguments: dict[str, list[Token]], made_by: frozenset[str], depth: int
    ) -> list[Token]:
        expanded: dict[str, list[Token]] = {}
        output: list[Token] = [(" ", made_by)]
        for before, text, after in zip(("", *macro.body), macro.body, (*macro.body[1:], ""), strict=False):
            if text in ("#", "##"):
                continue
            if text not in arguments:
                tokens = [(text, made_by)]
            elif before == "#":
                tokens = [('"text"', made_by)]
            elif "##" in (before, after):
                tokens = [(piece, made_by) for piece, _ in arguments[text]]
            else:
                if text not in expanded:
                    expanded[text] = [
                        (piece, by | made_by if by else made_by)
                        for piece, by in self._expand(arguments[text], depth + 1)
                    ]
                tokens = expanded[text]
            if before == "##" and output:
                if tokens and output[-1][0] != ",":
                    tokens = [(output.pop()[0].strip() + tokens[0][0], made_by), *tokens[1:]]
                elif not tokens and output[-1][0] == ",":
                    output.pop()  # `, ##__VA_ARGS__` with nothing in it
            self._expanded_chars += 1 + sum(len(piece) for piece, _ in tokens)
            if self._expanded_chars > MAX_EXPANDED_CHARS:
                raise TooComplex
            self.reading.step()
            output += tokens
        return [*output, (" ", made_by)]


def _opens_call(pending: list[Token]) -> bool:
    return next((text for text, _ in reversed(pending) if not text.isspace()), "") == "("


def _take_arguments(pending: list[Token], macro: Macro) -> tuple[dict[str, list[Token]], int]:
    """Take a call's arguments off the end of `pending`. Also counts the line ends among them."""
    parameters = macro.parameters or ()
    arguments: list[list[Token]] = [[]]
    depth = line_ends = 0
    while pending:
        token = text, _ = pending.pop()
        line_ends += text.count("\n")
        depth += (text == "(") - (text == ")")
        if text == ")" and not depth:
            break
        if text == "," and depth == 1 and not (macro.variadic and len(arguments) == len(parameters)):
            arguments.append([])
        elif depth > (text == "("):
            is_blank = text.isspace() or text == "\\\n"
            if arguments[-1] or not is_blank:
                arguments[-1].append((" ", _BY_NONE) if is_blank else (text.replace("\\\n", ""), token[1]))
    return {name: [] for name in parameters} | dict(zip(parameters, arguments, strict=False)), line_ends
