"""Turn the Markdown of MkDocs and its extensions into the Markdown that this site renders."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass

from aiassist.knowledge.importing.folder import CopyError

MAX_NESTING = 12
FENCE = re.compile(
    r"(?P<indent> *(?:[-*+] +|\d+\. +)?)(?P<marks>`{3,}+|~{3,}+) *+(?:\{ *\.)?(?P<language>[\w+#-]*+)[^`]*"
)
BOX = re.compile(r"(?P<indent> *)(?:(?:!!!|\?\?\?\+?) *(?P<kind>[\w-]++)[\w -]*+|===[+!]? ++)(?:\"(?P<title>.*)\")? *")
INCLUDE = re.compile(r"(?P<indent> *)-+8<-+ +\"(?P<name>[^\"]+)\" *")
SECTION_MARK = re.compile(r"-8<-+ +\[ *(start|end) *: *([\w-]+) *\]")
HEADING = re.compile(r"(#{1,6})\s*([^#\s].*)")
ATTRIBUTES = re.compile(r" \{:? *(?:data-|#|\.[a-z]|style=).*")
RAW = re.compile(r"\{% *(?:end)?raw *%\}")


@dataclass(frozen=True)
class Converter:
    include: Callable[[str], str]  # gives the text that a snippet line names
    inline: Callable[[str], str]  # converts a run of lines that are not code

    def convert(self, markdown: str) -> str:
        return "\n".join(self._lines(RAW.sub("", markdown).expandtabs(4).split("\n"), 0)).strip()

    def _lines(self, lines: list[str], depth: int) -> list[str]:
        if depth > MAX_NESTING:
            raise CopyError(f"Its boxes are nested more than {MAX_NESTING} deep.")
        done, prose, at = list[str](), list[str](), 0
        while at < len(lines):
            line, at = lines[at], at + 1
            if fence := FENCE.fullmatch(line):
                end = next((n for n in range(at, len(lines)) if _closes(lines[n], fence["marks"])), len(lines))
                block, at = self._code(fence, lines[at:end]), end + 1
            elif (box := BOX.fullmatch(line)) and (box["kind"] or box["title"]):
                inner = box["indent"] + "    "
                outside = (n for n in range(at, len(lines)) if lines[n].strip() and not lines[n].startswith(inner))
                end = next(outside, len(lines))
                block, at = self._box(box, [it[len(inner) :] for it in lines[at:end]], depth), end
            else:
                heading = HEADING.fullmatch(line)  # MkDocs needs no space after the marks
                prose += [f"{heading[1]} {ATTRIBUTES.sub('', heading[2])}"] if heading else self._included(line)
                continue
            done += [*self._prose(prose), *block]
            prose = []
        return [*done, *self._prose(prose)]

    def _prose(self, lines: list[str]) -> list[str]:
        return self.inline("\n".join(lines)).split("\n") if lines else []

    def _code(self, fence: re.Match[str], lines: list[str]) -> list[str]:
        code = [it for line in lines for it in self._included(line) if not SECTION_MARK.search(it)]
        if fence["language"] == "math":
            return ["", "$$", *filter(str.strip, code), "$$", ""]
        marks = fence["marks"]
        while any(_closes(line, marks) for line in code):  # an included file may hold a fence
            marks *= 2
        return [fence["indent"] + marks + fence["language"].lower(), *code, " " * len(fence["indent"]) + marks]

    def _box(self, box: re.Match[str], lines: list[str], depth: int) -> list[str]:
        """An admonition becomes a quotation, and a tab its label with its content below."""
        title = self.inline(box["title"] or box["kind"].capitalize()).strip()
        content = "\n".join([f"**{title}**", "", *self._lines(lines, depth + 1)]).rstrip().split("\n")
        margin = box["indent"] + ("> " if box["kind"] else "")
        return ["", *((margin + line).rstrip() for line in content), ""]

    def _included(self, line: str) -> list[str]:
        if not (found := INCLUDE.fullmatch(line)):
            return [line]
        text = textwrap.dedent(self.include(found["name"]).expandtabs(4)).strip("\n")
        return [found["indent"] + it for it in text.split("\n")]


def section_of(text: str, section: str) -> str | None:
    """A snippet names a part of a file by its marks, or by the numbers of its first and last lines."""
    lines = text.split("\n")
    if numbers := re.fullmatch(r"(\d{0,9})(?::(\d{0,9}))?", section):
        return "\n".join(lines[max(0, int(numbers[1] or 1) - 1) : int(numbers[2] or len(lines))])
    marks = {found.groups(): at for at, line in enumerate(lines) if (found := SECTION_MARK.search(line))}
    if ("start", section) not in marks:
        return None
    return "\n".join(lines[marks["start", section] + 1 : marks.get(("end", section))])


def _closes(line: str, marks: str) -> bool:
    return line.strip().startswith(marks) and not line.strip().strip(marks[0])
