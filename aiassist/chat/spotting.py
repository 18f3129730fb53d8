"""The problems that a question speaks of without attaching them.

Only those that the asker can see: the filter's notice would tell that another exists.
"""

import re
import unicodedata

from accounts.models import User
from aiassist import policy
from problems.models import Problem

PHRASE_WORDS = 5
FEWEST_PHRASES = 8
PASTED_SHARE = 0.3  # of a statement's phrases; those on input and output are much the same everywhere

_CHINESE = r"\u3400-\u9fff"  # it has no spaces, so each of its characters is a word
_WORD = re.compile(rf"[{_CHINESE}]|[^\W_{_CHINESE}]+")
# Formulas and numbers come out differently with each way of copying.
_PROSE_WORD = re.compile(rf"\\[a-z]+|([{_CHINESE}]|[^\W\d_{_CHINESE}]{{3,}})")


def problems_named(user: User, text: str) -> list[int]:
    """By slug or by title."""
    said = _spelling(text)
    words, rows = set(said), Problem.objects.visible_to(user).values_list("pk", "slug", "title")
    line = f" {' '.join(said)} "

    def is_said(name: list[str]) -> bool:
        return bool(name) and words.issuperset(name) and f" {' '.join(name)} " in line

    return [pk for pk, *names in rows if any(is_said(_spelling(name)) for name in names)]


def restricted_problems_pasted(user: User, text: str) -> list[Problem]:
    """Those below full solutions of whose statement the text holds a good part."""
    if len(said := _phrases(text)) < FEWEST_PHRASES:
        return []
    restricted = Problem.objects.visible_to(user).exclude(pk__in=policy.with_full_solutions(user))
    found = ((it, _phrases(it.statement)) for it in restricted.only("title", "statement"))
    return [it for it, own in found if len(own & said) >= max(FEWEST_PHRASES, PASTED_SHARE * len(own))]


def _folded(text: str) -> str:
    """An input method may give full-width letters and digits, and a PDF gives radicals for the characters."""
    return unicodedata.normalize("NFKC", text).casefold()


def _spelling(text: str) -> list[str]:
    return _WORD.findall(_folded(text))


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = list(filter(None, _PROSE_WORD.findall(_folded(text))))
    return set(zip(*(words[start:] for start in range(PHRASE_WORDS)), strict=False))
