"""A document as HTML, in sections that have the anchors which searches lead to."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from django.utils.safestring import SafeString
from markdown_it.token import Token

from aiassist.knowledge.chunking import blocks_of
from problems.statements import MAX_HIGHLIGHTED_CHARS, PARSER, sanitised

HIGHLIGHTED_CHARS = 4 * MAX_HIGHLIGHTED_CHARS  # for the document; a section gets as much as a statement
LEAST_CONTENTS = 3


@dataclass(frozen=True)
class Section:
    html: SafeString
    anchor: str = ""  # the text before the first heading has none of these
    level: int = 0
    title_html: SafeString | str = ""


@lru_cache(maxsize=128)
def sections_of(markdown: str) -> tuple[Section, ...]:
    """Each is made safe on its own, so the text can set no id, and a tag that it leaves open ends with its section."""
    tokens, left_chars, sections = PARSER.parse(markdown), HIGHLIGHTED_CHARS, []
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open" and token.level == 0]
    headings = [None, *(block for block in blocks_of(markdown) if block.level)]
    for heading, (start, end) in zip(headings, pairwise([0, *starts, len(tokens)]), strict=True):
        env = {"highlight_chars": (allowed_chars := min(left_chars, MAX_HIGHLIGHTED_CHARS))}
        html = sanitised(PARSER.renderer.render(tokens[start:end], PARSER.options, env))
        left_chars -= allowed_chars - env["highlight_chars"]
        if heading:
            sections.append(Section(html, heading.anchor, heading.level, _title_of(tokens[start + 1])))
        elif html:
            sections.append(Section(html))
    return tuple(sections)


def contents_of(sections: tuple[Section, ...]) -> list[tuple[Section, bool]]:
    """The two outermost levels, each entry with whether it is of the inner one. A short document has none."""
    levels = sorted({section.level for section in sections if section.level})[:2]
    listed = [(section, section.level != levels[0]) for section in sections if section.level in levels]
    return listed if len(listed) >= LEAST_CONTENTS else []


def _title_of(inline: Token) -> SafeString:
    """Words and formulas only, since it goes inside a link."""
    kept = [token for token in inline.children or () if token.type in ("text", "code_inline", "maths", "softbreak")]
    return sanitised(PARSER.renderer.render(kept, PARSER.options, {}))
