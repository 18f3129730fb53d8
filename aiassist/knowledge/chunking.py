"""Split Markdown by heading, then by paragraph. The site's own parser says where blocks begin."""

import re
from collections import Counter
from dataclasses import dataclass

from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.token import Token

from problems.maths import maths_plugin

MAX_CHUNK_CHARS = 1200  # only a single paragraph, table, formula or piece of code can be longer
LEAVES = {"paragraph_open", "heading_open", "table_open", "fence", "code_block", "html_block", "maths", "hr"}
LINE_END = re.compile(r"\r\n?|\n")
INLINE_CODE = re.compile(r"`[^`\n]*`")
LINK = re.compile(r"!?\[([^][]*)\]\([^()\s]*\)")

_BLOCKS = MarkdownIt("commonmark").enable("table").use(maths_plugin).disable("inline")


@dataclass(frozen=True)
class Block:
    start: int
    level: int = 0  # of a heading, else 0
    heading: str = ""
    anchor: str = ""
    code_language: str | None = None  # None for all but code


@dataclass(frozen=True)
class Chunk:
    start: int
    end: int
    headings: tuple[str, ...] = ()  # outermost first
    anchor: str = ""
    prose: str = ""
    code: str = ""
    code_languages: tuple[str, ...] = ()


def blocks_of(markdown: str) -> list[Block]:
    """The places where the text may be cut. Headings in quotations and lists open no section."""
    line_starts = [0, *(found.end() for found in LINE_END.finditer(markdown))]
    tokens, blocks, uses = _BLOCKS.parse(markdown), list[Block](), Counter[str]()
    formula_opens: int | None = None
    for index, token in enumerate(tokens):
        if token.type not in LEAVES or not token.map:
            continue
        start = line_starts[token.map[0]] if blocks else 0
        if token.type == "heading_open" and token.level == 0:
            heading = LINK.sub(r"\1", tokens[index + 1].content).replace("\n", " ")[:200]
            uses[slug := slugify(heading, allow_unicode=True) or "section"] += 1
            anchor = slug if uses[slug] == 1 else f"{slug}--{uses[slug]}"  # no slug has two hyphens in a row
            blocks.append(Block(start, int(token.tag[1]), heading, anchor))
            formula_opens = None
            continue
        blocks.append(Block(start, code_language=_code_language(token)))
        # People leave empty lines in a formula, which the parser then takes for several paragraphs.
        if token.type == "paragraph_open" and INLINE_CODE.sub("", tokens[index + 1].content).count("$$") % 2:
            if formula_opens is not None:
                del blocks[formula_opens:]
            formula_opens = len(blocks) if formula_opens is None else None
    return blocks or [Block(0)]


def chunks_of(markdown: str, max_chars: int = MAX_CHUNK_CHARS) -> list[Chunk]:
    """In order, and together the whole text. A heading stays with the block that follows it."""
    blocks = blocks_of(markdown)
    groups: list[list[tuple[Block, int]]] = []
    for block, end in zip(blocks, [*(it.start for it in blocks[1:]), len(markdown)], strict=True):
        if groups and not block.level and (groups[-1][-1][0].level or end - groups[-1][0][0].start <= max_chars):
            groups[-1].append((block, end))
        else:
            groups.append([(block, end)])
    chunks, above = [], list[Block]()
    for group in groups:
        if (first := group[0][0]).level:
            above = [*(it for it in above if it.level < first.level), first]
        texts = [(block.code_language, markdown[block.start : end]) for block, end in group if not block.level]
        chunks.append(
            Chunk(
                first.start,
                group[-1][1],
                headings=tuple(it.heading for it in above),
                anchor=above[-1].anchor if above else "",
                prose=LINK.sub(r"\1", "".join(text for language, text in texts if language is None)),
                code="".join(text for language, text in texts if language is not None),
                code_languages=tuple(language for language, _ in texts if language),
            )
        )
    return chunks


def _code_language(token: Token) -> str | None:
    return token.info.strip().partition(" ")[0].lower() if token.type in ("fence", "code_block") else None
