"""Known messages of compilers and runtimes, and what they mean. They are data, in the TOML files beside this one."""

import functools
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from judge.engine.splicing import family_of

QUOTE_LIMIT_CHARS = 200

_TYPOGRAPHIC_QUOTES = str.maketrans("‘’", "''")


@dataclass(frozen=True)
class Cause:
    means: str
    hint: str


def look_up(catalogue: str, language: str, text: str) -> Cause | None:
    """The first entry that matches. In its sentences, {0}, {1}... stand for the pattern's groups."""
    entries, text = _load(catalogue), text.translate(_TYPOGRAPHIC_QUOTES)
    for pattern, means, hint in entries.get(family_of(language), []) + entries.get("any", []):
        if found := re.search(pattern, text):
            return Cause(_filled(means, found), _filled(hint, found))
    return None


def clipped(text: str, limit_chars: int = QUOTE_LIMIT_CHARS) -> str:
    return text if len(text) <= limit_chars else text[: limit_chars - 1] + "…"


def _filled(sentence: str, found: re.Match[str]) -> str:
    return re.sub(r"\{(\d)\}", lambda slot: clipped(found.groups("")[int(slot[1])], 60), sentence)


@functools.cache
def _load(catalogue: str) -> dict[str, list[list[str]]]:
    return tomllib.loads(Path(__file__).with_name(f"{catalogue}.toml").read_text(encoding="utf-8"))
