"""The part of a passage that best shows why it was found."""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from problems.statements import PARSER

EXCERPT_CHARS = 240
LEAD_CHARS = 50
PASSAGE_LIMIT_CHARS = 8000
# What stands for a table's lines, in one line of text.
_GAPS = {"th_close": " | ", "td_close": " | ", "tr_close": "; ", "table_close": ". "}
_HAN = "\u3400-\u9fff"
_TERM = re.compile(rf"[{_HAN}]+|[^\W_{_HAN}]{{2,}}")
_ENDING = re.compile(r"(?<=\w{4})(?:ing|ed|es|s|e|y)$")
_COMMON = re.compile("an|and|are|as|at|be|by|can|do|does|for|how|in|is|it|my|of|on|or|the|to|what|when|why|with")


@dataclass(frozen=True)
class Piece:
    text: str
    matches: bool = False
    is_maths: bool = False  # the text is then TeX


def prose_of(markdown: str) -> str:
    """Without markup and blocks of code. Formulas stay between dollar signs."""
    return "".join(f"${it.text}$" if it.is_maths else it.text for it in _pieces_of(markdown)).strip()


def excerpt_of(markdown: str, query: str) -> list[Piece]:
    """A formula is never cut. A passage with no prose gives its code."""
    pattern = _pattern_of(query)
    whole = _pieces_of(markdown) or [Piece(" ".join(_code_in(markdown).split()))]
    placed, end = [], 0
    for piece in (part for it in whole for part in _marked(it, pattern)):
        placed.append((end, piece))
        end += len(piece.text)
    found = [(at, piece.text.casefold()) for at, piece in placed if piece.matches][:100]

    def variety(start: int) -> int:
        return len({text for at, text in found if start <= at < start + EXCERPT_CHARS - LEAD_CHARS})

    best = max((at for at, _ in found), key=variety, default=0)
    start = max(0, min(best - LEAD_CHARS, end - EXCERPT_CHARS)) if best > 2 * LEAD_CHARS else 0
    kept = [piece for at, piece in placed if start <= at < start + EXCERPT_CHARS]
    cut_short = bool(placed) and placed[-1][0] >= start + EXCERPT_CHARS
    return _joined([Piece("… ")] * bool(start) + kept + [Piece(" …")] * cut_short)


def _pattern_of(query: str) -> re.Pattern[str]:
    """Words by their beginnings, and Chinese by pairs of characters: near enough to what the index matches."""
    words, pairs = set(), set()
    for term in _TERM.findall(query.casefold()):
        if re.match(f"[{_HAN}]", term):
            pairs |= {term[at : at + 2] for at in range(max(1, len(term) - 1))}
        elif not _COMMON.fullmatch(term):
            words.add(re.escape(_ENDING.sub("", term)) + ("[a-z]*" if len(term) > 3 else "s?(?![a-z])"))
    starts = [f"(?<![a-z]){word}" for word in sorted(words)]
    ends = [f"(?<={pair[0]}){pair[1]}" for pair in sorted(pairs) if len(pair) == 2]
    return re.compile("|".join([*starts, *sorted(pairs), *ends]) or "(?!)", re.IGNORECASE)


def _marked(piece: Piece, pattern: re.Pattern[str]) -> list[Piece]:
    """In parts so small that an excerpt can begin and end between any two."""
    if piece.is_maths:
        return [piece]
    parts = re.split(f"({pattern.pattern})", piece.text, flags=pattern.flags)
    return [
        Piece(word, matches=bool(number % 2))
        for number, part in enumerate(parts)
        for word in ([part] if number % 2 else re.findall(rf"[^\s{_HAN}]{{1,40}}|.", part, re.DOTALL))
    ]


def _pieces_of(markdown: str) -> list[Piece]:
    pieces: list[Piece] = []
    gap = " "
    blocks = PARSER.parse(markdown[:PASSAGE_LIMIT_CHARS])
    for block in blocks[3:] if blocks and blocks[0].type == "heading_open" else blocks:  # a hit names its heading
        found = [piece for token in block.children or [block] if (piece := _piece_of(token))]
        if found:
            pieces += [Piece(gap), *found]
            gap = " "
        gap = _GAPS.get(block.type, gap)
    return _joined(pieces[1:])


def _code_in(markdown: str) -> str:
    return "".join(it.content for it in PARSER.parse(markdown[:PASSAGE_LIMIT_CHARS]) if it.tag == "code")


def _piece_of(token: Token) -> Piece | None:
    if token.type.startswith("math"):
        return Piece(token.content.strip(), is_maths=True)
    if token.type in ("softbreak", "hardbreak"):
        return Piece(" ")
    return Piece(token.content) if token.type in ("text", "code_inline") else None


def _joined(pieces: list[Piece]) -> list[Piece]:
    joined: list[Piece] = []
    for piece in pieces:
        if joined and not (piece.is_maths or joined[-1].is_maths) and joined[-1].matches == piece.matches:
            joined[-1] = Piece(joined[-1].text + piece.text, piece.matches)
        else:
            joined.append(piece)
    return joined
