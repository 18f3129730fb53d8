"""Find the lines of known programs in a text, whatever they look like and however they are spaced or cut up."""

import re
from collections.abc import Sequence

from aiassist.no_code.disguises import unescaped
from aiassist.wording import CHINESE

# Not the punctuation that prose would put between them.
_TOKEN = re.compile(rf"[^\W{CHINESE}]+|[{CHINESE}]+|[-+*/%<>=!&|^~()\[\]]")
_COMMENT = re.compile(r"(?:^|\s)#\s.*|(?:^|(?<=[;{}]))\s*//.*")


class Secrets:
    def __init__(self, programs: Sequence[str], own_source: str) -> None:
        self._own = _spelling(own_source) if programs else ""
        own_lines = {_spelling(_COMMENT.sub("", line)) for line in own_source.split("\n")} if programs else set()
        lines = {_spelling(_COMMENT.sub("", line)) for program in programs for line in program.split("\n")}
        # A lone word, such as `break`, gives nothing away, and is also English.
        self._lines = [line for line in lines - own_lines if len(line.split()) > 1 and re.search(r"\w", line)]

    def hold(self, span: str) -> bool:
        """Whether an expression is a part of a new line that the student's program lacks, such as `i <= n`."""
        spelt = _spelling(span)
        is_expression = len(spelt.split()) > 2 and not spelt.endswith("( ) ")
        return is_expression and spelt not in self._own and any(spelt in line for line in self._lines)

    def telling(self, texts: list[str]) -> set[int]:
        """The numbers of the texts that hold a new line, or a part of one that the next ones complete."""
        if not self._lines:
            return set()
        spellings = [_spelling(unescaped(text))[1:] for text in texts]
        whole, owners = " " + "".join(spellings), [number for number, it in enumerate(spellings) for _ in it]
        told: set[int] = set()
        for line in self._lines:
            start = -1
            while (start := whole.find(line, start + 1)) >= 0:
                told.update(owners[start : start + len(line) - 1])
        return told


def _spelling(text: str) -> str:
    return "".join(f" {token}" for token in _TOKEN.findall(text)) + " "
