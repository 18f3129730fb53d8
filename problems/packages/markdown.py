"""Write Markdown that says exactly what was meant."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

# A backslash before a bracket would open maths, so these are written as entities.
ESCAPES = {ord(char): f"&#{ord(char)};" for char in "\\[]"} | {ord(char): f"\\{char}" for char in "`*_$|~<&"}
BLOCK_MARKER = re.compile(r"\A(\d*)([-+>#.)])")
MARKS = {"em": "*", "strong": "**", "code": "`"}
BREAK = "<br>"


@dataclass(frozen=True)
class Block:
    """Finished Markdown that stands on lines of its own. An empty one ends a paragraph."""

    markdown: str = ""


Piece = str | Block


def escaped(text: str) -> str:
    return text.translate(ESCAPES)


def styled(tag: str, pieces: Iterable[Piece]) -> list[Piece]:
    return [piece if isinstance(piece, Block) else _wrapped(tag, piece) for piece in _merged(pieces)]


def _wrapped(tag: str, text: str) -> str:
    core = text.strip(" ")
    if not core:
        return text
    # Markdown's own marks are easier to edit, but work only around some text.
    plain = not re.search(r"[\\&<*$`[]", core) if tag == "code" else core[0].isalnum() and core[-1].isalnum()
    plain = plain and tag in MARKS and "*" not in core
    return text.replace(core, f"{MARKS[tag]}{core}{MARKS[tag]}" if plain else f"<{tag}>{core}</{tag}>", 1)


def _merged(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for is_text, run in groupby(pieces, lambda piece: isinstance(piece, str)):
        if not is_text:
            yield from run
            continue
        texts = [""]
        for text in filter(None, map(str, run)):
            # An empty comment keeps neighbours from fusing into other syntax, as `$x$` and `2` would into a price.
            fuses = re.fullmatch(r"\*\*|``|\$[$\d]|!\[", texts[-1][-1:] + text[0]) and texts[-1][-2:] != "\\$"
            texts += ["<!---->", text] if fuses else [text]
        yield re.sub(" +", " ", "".join(texts))


def _trimmed(text: str) -> str:
    return text.strip().removeprefix(BREAK).removesuffix(BREAK).strip()


def as_blocks(pieces: Iterable[Piece]) -> str:
    def paragraph(text: str) -> str:
        return BLOCK_MARKER.sub(r"\1\\\2", _trimmed(text))

    blocks = (piece.markdown if isinstance(piece, Block) else paragraph(piece) for piece in _merged(pieces))
    return "\n\n".join(filter(None, blocks))


def as_line(pieces: Iterable[Piece]) -> str:
    """For headings, captions and cells, which Markdown keeps on one line."""
    texts = (piece.markdown if isinstance(piece, Block) else _trimmed(piece) for piece in _merged(pieces))
    return re.sub(r"\n+", " ", BREAK.join(filter(None, texts)))


def indented(marker: str, markdown: str) -> str:
    return marker + re.sub(r"\n(?!\n)", "\n" + " " * len(marker), markdown)


def fenced(code: str) -> Block:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return Block(f"{fence}\n{code}\n{fence}")
