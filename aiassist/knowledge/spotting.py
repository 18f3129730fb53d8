"""Find the topics that a title, a heading or a question names."""

from functools import cache

from aiassist.knowledge.words import IS_HAN, RUNS, folded
from problems.topics import TOPICS

Pieces = tuple[str, ...]


def topics_in(text: str) -> dict[str, str]:
    """By topic, the spelling that was found, in order. The longest wins, so "binary search tree" is one topic."""
    pieces, found, at = _pieces(text), dict[str, str](), 0
    spellings, longest = _spellings()
    while at < len(pieces):
        lengths = range(min(longest.get(pieces[at], 0), len(pieces) - at), 0, -1)
        length = next((it for it in lengths if pieces[at : at + it] in spellings), 0)
        if length:
            found.setdefault(*spellings[pieces[at : at + length]])
        at += length or 1
    return found


def _pieces(text: str) -> Pieces:
    runs = RUNS.findall(folded(text).replace("*", " star "))  # or "A*" would be the article
    # Only plurals are made equal: stems would find "discretization" in "discrete root".
    return tuple(piece for run in runs for piece in (run if IS_HAN(run) else [_singular(run)]))


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


@cache
def _spellings() -> tuple[dict[Pieces, tuple[str, str]], dict[str, int]]:
    spellings, longest = dict[Pieces, tuple[str, str]](), dict[str, int]()
    for topic in TOPICS.values():
        for spelling in topic.spellings:
            pieces = _pieces(spelling)
            spellings.setdefault(pieces, (topic.name, spelling))
            longest[pieces[0]] = max(len(pieces), longest.get(pieces[0], 0))
    return spellings, longest
