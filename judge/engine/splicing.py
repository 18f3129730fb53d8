"""Join hidden code and a student's into one source, and remember which lines are whose."""

import re
from dataclasses import dataclass

from judge.engine.java_source import NOT_CODE

_GAP = r"\s|//[^\n]*+|/\*.*?\*/"
_PYTHON_GAP = r"""\s|\#[^\n]*+|[rRuU]?(?:\"\"\".*?\"\"\"|'''.*?'''|"[^"\n]*+"|'[^'\n]*+')"""
_FUTURE = r"from[ ]++__future__[ ]++import(?:[ ]*+\([^)]*+\)|[\w ,]++)[ ]*+(?:\#[^\n]*+)?\n"
_INCLUDE = r"""\#[ \t]*+include[ \t]*+(?:<[^>\n]*+>|"bits/[^"\n]*+")"""


def _opening(gap: str, statement: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?:{gap})*+(?:{statement}))+(?:[ \t]|//[^\n]*+)*+(?:(?<=\n)|\n)|", re.DOTALL)


# Whole lines at the start of a source that its language wants at the very top, and so above any hidden code.
OPENINGS = {
    "python": re.compile(rf"(?:(?:{_PYTHON_GAP})*+{_FUTURE})*+", re.DOTALL),
    "c": _opening(_GAP, rf"{_INCLUDE}|using +namespace +std *;"),
    "java": _opening(_GAP, r"(?:package|import)\s[\w\s.*$]*+;"),
    "javascript": _opening(rf"{_GAP}|\#![^\n]*+", r"""["']use strict["'];?"""),
    "go": _opening(_GAP, r"""package +\w+|import\s*+(?:\([^)]*+\)|[\w.]*+ *"[^"\n]*+")"""),
    "rust": _opening(_GAP, r"\#!\[[^\]]*+\]"),
}
FAMILIES = {"pypy": "python", "cpp": "c"}
PACKAGE = re.compile(r"(?m)^[ \t]*+package[ \t]++[\w.]++[ \t]*+;?")
GO_IMPORT = re.compile(r'(?:import[ \t]*+)?(?:(?<![\w.])(?!import)[\w.]++[ \t]*+)?"[^"\n]*+";?')
PUBLIC_TYPE = re.compile(
    rf"{NOT_CODE.pattern}|(?P<public>\bpublic)(?=\s++(?:(?:final|abstract)\s++)?(?:class|interface|enum|record)\s)",
    re.DOTALL,
)


@dataclass(frozen=True)
class Spliced:
    text: str
    first: int  # hidden lines above the student's opening
    opening: int  # the student's lines that were lifted
    between: int  # hidden lines below them
    own: int  # all of the student's lines

    def own_line(self, line: int) -> int | None:
        """The student's number for a line of the whole, or None for a hidden one."""
        line -= self.first
        if line <= self.opening:
            return line if line > 0 else None
        return line - self.between if self.opening < line - self.between <= self.own else None

    def nearest_line(self, line: int) -> int:
        return self.own_line(line) or max(1, min(line - self.first - self.between, self.own))


def family_of(language: str) -> str:
    """Languages of one family print the same messages."""
    return FAMILIES.get(language, language)


def splice(language: str, before: str, source: str, after: str) -> Spliced:
    before, source, after = map(_whole_lines, (before, source, after))
    if language == "java" and "void main" in before + after:
        # The public class is the one that is started, and a file may have only one.
        source = PUBLIC_TYPE.sub(lambda found: " " * len("public") if found["public"] else found[0], source)
    first, between = split_opening(language, before)
    opening, rest = split_opening(language, source)
    if language in ("java", "go") and PACKAGE.search(first):
        opening = PACKAGE.sub("", opening)
    elif language != "javascript":
        first, between = "", before
    if language == "go":  # it refuses to import a package twice
        known = {_imported(found) for found in GO_IMPORT.findall(first)}
        opening = GO_IMPORT.sub(lambda it: "" if _imported(it[0]) in known else it[0], opening)
    text = first + opening + between + rest + (after and f"\n{after}")  # the empty line ends a last backslash
    own = source.count("\n") + (not after)  # Node places an early end on the line after the last
    return Spliced(text, first.count("\n"), opening.count("\n"), between.count("\n"), own)


def split_opening(language: str, source: str) -> tuple[str, str]:
    found = OPENINGS[family_of(language)].match(source)
    return (found[0], source[found.end() :]) if found else ("", source)


def _imported(text: str) -> str:
    return text.removeprefix("import").strip(" \t;")


def _whole_lines(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text + "\n" if text and not text.endswith("\n") else text
