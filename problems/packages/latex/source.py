"""Do what TeX does before it typesets: drop comments, read included files and expand the author's macros."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from problems.packages.tree import File

MAX_STATEMENT_BYTES = 96 << 10
MAX_EXPANDED_CHARS = 4 * MAX_STATEMENT_BYTES
MAX_NESTING = 30

TOKEN = re.compile(
    r"""
      (?P<comment> %[^\n]* (?: \n[ \t]*+ (?!\n) )? )
    | \\begin\{ (?P<environment> [vV]erbatim\*?|lstlisting|minted|comment|tikzpicture|picture|asy ) \}
    | \\(?: verb\*?+ | lstinline(?!\{) ) (?P<bar>[^a-zA-Z\s]) (?P<verb>[^\n]{0,500}?) (?P=bar)
    | \\(?P<name> [a-zA-Z]+ | . )
    """,
    re.VERBOSE | re.DOTALL,
)
ARGUMENT = re.compile(r"\s*+(\\[a-zA-Z]+|\\.|.)", re.DOTALL)
OPTION = re.compile(r"\s*+\[([^][]*)\]")
DEF_PARAMETERS = re.compile(r"(?:\s*#\d)*")
ENDS_IN_COMMAND = re.compile(r"(?<!\\)\\[a-zA-Z]+\Z")
DEFINERS = {"newcommand", "renewcommand", "providecommand", "DeclareMathOperator", "def"}


class LatexError(Exception):
    pass


@dataclass(frozen=True)
class Macro:
    body: str
    parameters: int = 0
    default: str | None = None  # of the first parameter, which is then optional


class Cursor:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def option(self) -> str | None:
        return found[1] if (found := self.take(OPTION)) else None

    def argument(self) -> str:
        first = self.take(ARGUMENT)
        if first is None or first[1] != "{":
            return first[1] if first else ""
        depth = 1
        for brace in re.compile(r"\\.|[{}]").finditer(self.text, self.at):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if depth == 0:
                self.at = brace.end()
                return self.text[first.end() : brace.start()]
        raise LatexError(f"a brace is never closed, before {self.text[self.at : self.at + 40]!r}")

    def until(self, end: str) -> str:
        start, stop = self.at, self.text.find(end, self.at)
        if stop < 0:
            raise LatexError(f"{end} is missing")
        self.at = stop + len(end)
        return self.text[start:stop]


def literal(text: str) -> str:
    """An argument that the parser cannot misread, whatever the text holds."""
    return "{" + text.encode().hex() + "}"


class Expander:
    def __init__(self, find: Callable[[str, tuple[str, ...]], File | None]) -> None:
        self._find = find
        self._macros: dict[str, Macro] = {}
        self._chars_left = MAX_EXPANDED_CHARS

    def expand(self, text: str, depth: int = 0) -> str:
        self._chars_left -= len(text) + 1
        if depth > MAX_NESTING or self._chars_left < 0:
            raise LatexError("its macros or \\input files repeat without end, or grow too large")
        cursor, parts = Cursor(text), []
        while token := TOKEN.search(text, cursor.at):
            parts.append(text[cursor.at : token.start()])
            cursor.at = token.end()
            parts.append(self._replacement(token, cursor, depth + 1))
        return _joined([*parts, text[cursor.at :]])

    def _replacement(self, token: re.Match[str], cursor: Cursor, depth: int) -> str:
        name = token["name"]
        if token["environment"]:
            return _raw_environment(token["environment"], cursor)
        if token["bar"]:
            return "\\CodeSpan" + literal(token["verb"])
        if name in self._macros:
            return self.expand(self._call(self._macros[name], cursor), depth)
        if name in DEFINERS:
            self._define(name, cursor)
        elif name in ("input", "include"):
            return self.expand(self._read(cursor.argument()), depth)
        elif name in ("verbatiminput", "lstinputlisting"):
            cursor.option()
            return self.expand("\\CodeBlock" + literal(self._read(cursor.argument())), depth)
        elif name in ("url", "href"):
            return f"\\{name}" + literal(re.sub(r"\\([%#&_~])", r"\1", cursor.argument()))
        elif name == "iffalse":
            return re.split(r"\\else\b|\Z", cursor.until("\\fi"))[1]
        elif name:
            return token[0]
        return ""

    def _read(self, path: str) -> str:
        if file := self._find(path.strip(), (".tex", "")):
            return file.text(MAX_STATEMENT_BYTES)
        raise LatexError(f"it includes {path}, which is not in the package")

    def _define(self, definer: str, cursor: Cursor) -> None:
        name = cursor.argument()
        name = (cursor.argument() if name == "*" else name).strip().removeprefix("\\")
        if definer == "def":
            parameters = cursor.take(DEF_PARAMETERS)
            macro = Macro(cursor.argument(), parameters[0].count("#") if parameters else 0)
        elif definer == "DeclareMathOperator":
            macro = Macro(f"\\operatorname{{{cursor.argument()}}}")
        else:
            count, default = (cursor.option() or "0").strip(), cursor.option()
            if not re.fullmatch("[0-9]", count):
                raise LatexError(f"\\{name} must have 0 to 9 parameters")
            macro = Macro(cursor.argument(), int(count), default)
        # A package may define the format's own commands so that it can be typeset alone.
        if name not in ("problemname", "illustration") and (definer != "providecommand" or name not in self._macros):
            self._macros[name] = macro

    def _call(self, macro: Macro, cursor: Cursor) -> str:
        arguments = []
        if macro.default is not None:
            option = cursor.option()
            arguments.append(macro.default if option is None else option)
        arguments += [cursor.argument() for _ in range(macro.parameters - len(arguments))]
        values = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
        parts = [values.get(part, part) for part in re.split(r"((?<!\\)#\d)", macro.body)]
        if sum(map(len, parts)) > MAX_EXPANDED_CHARS:
            raise LatexError("its macros grow too large")
        return _joined(parts)


def _raw_environment(name: str, cursor: Cursor) -> str:
    if name in ("lstlisting", "Verbatim", "minted") and cursor.text.startswith("[", cursor.at):
        cursor.option()
    if name == "minted":
        cursor.argument()
    body = cursor.until(f"\\end{{{name}}}")
    if name in ("tikzpicture", "picture", "asy"):
        return "\\Drawing{}"
    return "" if name == "comment" else "\\CodeBlock" + literal(body)


def _joined(parts: list[str]) -> str:
    """Join without letting a letter become part of the command before it."""
    joined = [""]
    for part in filter(None, parts):
        joined.append(" " + part if part[0].isalpha() and ENDS_IN_COMMAND.search(joined[-1]) else part)
    return "".join(joined)
