"""Cut a text into sentences, lines and fenced blocks. More text changes no piece but the last."""

import re
from dataclasses import dataclass

from aiassist.wording import CHINESE

SENTENCE_END = re.compile(rf"(?<=[.!?])\s+(?=[A-Z{CHINESE}])|(?<=[。！？])\s*(?=[^\s。！？”）*])")
MARKER = re.compile(r"[\s>]*(?:[-*+•]\s+|\d+[.)|:]\s+|\d+[|、])?")

_CUT = re.compile(
    r"""(?P<fence>`{3,}|~{3,}) | <(?P<tag>pre|script|textarea|xmp)(?=[\s>]) | \n
    | (?P<sentence>(?<=[.!?])[ \t]+(?=(?-i:[A-Z])) | (?<=[。！？])[ \t]*(?=[\w`$“（]))""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Piece:
    gap: str  # the white space before it
    text: str
    fenced: bool = False


def pieces_of(text: str) -> list[Piece]:
    pieces, gap, start, position = [], "\n", 0, 0
    while cut := _CUT.search(text, position):
        before, position = text[start : cut.start()], max(cut.end(), cut.start() + 1)
        if cut["sentence"] is not None and (_is_open(before) or MARKER.fullmatch(before + " ")):
            continue
        pieces.append(_piece(gap, before))
        gap, start = cut[0], cut.end()
        if cut["fence"] or cut["tag"]:
            closing = re.compile(f"{cut['fence']}[`~]*" if cut["fence"] else f"</{cut['tag']}>", re.IGNORECASE)
            end = closing.search(text, position)
            pieces.append(Piece("\n", "", fenced=True))
            gap, start = "\n", (position := end.end() if end else len(text))
    return [*pieces, _piece(gap, text[start:])]


def _piece(gap: str, text: str) -> Piece:
    return Piece(gap + text[: len(text) - len(text.lstrip())] if text.strip() else gap, text.strip())


def _is_open(text: str) -> bool:
    """A full stop in a string or between backticks ends nothing."""
    return bool(text.count("`") % 2 or len(re.findall(r'(?<!\\)"', text)) % 2)
