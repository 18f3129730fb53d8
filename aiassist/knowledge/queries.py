"""What a question asks the index for."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from aiassist.knowledge.analysis import TAG, code_term
from aiassist.knowledge.spotting import topics_in
from aiassist.knowledge.words import BIGRAM, PAIR, terms_of
from problems.topics import TOPICS

MAX_QUERY_CHARS = 1000  # the rest of a longer one is ignored
MAX_TERMS = 300
BIGRAM_WEIGHT = 0.4
PAIR_WEIGHT = 0.4
BRIDGE_WEIGHT = 0.3  # of a topic's English and Chinese names, where the question spells it otherwise
NAMED_BOOST = 0.3
CONTEXT_BOOST = 0.25
LANGUAGE_BOOST = 0.1


@dataclass(frozen=True)
class Query:
    weights: dict[str, float]  # by term
    boosts: dict[str, float] = field(default_factory=dict)  # by term: the share that a chunk with it gains


def keywords_of(question: str) -> dict[str, float]:
    terms = list(dict.fromkeys(terms_of(question)))
    weights = {it: BIGRAM_WEIGHT if BIGRAM in it else PAIR_WEIGHT if PAIR in it else 1.0 for it in terms}
    return dict(sorted(weights.items(), key=lambda it: -it[1])[:MAX_TERMS])


def query_of(question: str, topics: Iterable[str] = (), language: str = "") -> Query:
    """`topics` and the programming `language` are context: they reorder what the words find."""
    question = question[:MAX_QUERY_CHARS]
    weights = keywords_of(question)
    boosts = {TAG + topic: CONTEXT_BOOST for topic in topics}
    for name, spelling in topics_in(question).items():
        # "Set" or "list" in a long sentence is seldom meant as a topic; alone, or in "sparse table", it is.
        sureness = min(1.0, len(spelling.encode()) / 12 + len(spelling) / len(question))
        boosts[TAG + name] = boosts.get(TAG + name, 0) + NAMED_BOOST * sureness**2
        for other in (name, TOPICS[name].chinese):
            for term, weight in keywords_of(other).items():
                weights.setdefault(term, weight * BRIDGE_WEIGHT * sureness**2)
    if language:
        boosts[code_term(language)] = LANGUAGE_BOOST
    return Query(weights, boosts)
