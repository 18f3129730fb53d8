"""Look a compiler's or a runtime's message up in a catalogue. Those are data, in the `known_` files."""

import re
from dataclasses import dataclass

from aiassist.wording import phrase
from judge.engine.splicing import family_of

QUOTE_LIMIT_CHARS = 200

# For each family of languages: a pattern, what it means, and a hint. `any` is tried last.
Catalogue = dict[str, list[tuple[str, str, str]]]

_TYPOGRAPHIC_QUOTES = str.maketrans("‘’", "''")


@dataclass(frozen=True)
class Cause:
    means: str
    hint: str


def look_up(entries: Catalogue, language: str, text: str) -> Cause | None:
    """The first entry that matches. In its sentences, {0}, {1}... stand for the pattern's groups."""
    text = text.translate(_TYPOGRAPHIC_QUOTES)
    for pattern, means, hint in entries.get(family_of(language), []) + entries.get("any", []):
        if found := re.search(pattern, text):
            groups = [clipped(group, 60) for group in found.groups("")]
            return Cause(phrase(means, *groups), phrase(hint, *groups))
    return None


def clipped(text: str, limit_chars: int = QUOTE_LIMIT_CHARS) -> str:
    return text if len(text) <= limit_chars else text[: limit_chars - 1] + "…"
