"""What a question asks the index for."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from aiassist.knowledge.analysis import TAG, code_term
from aiassist.knowledge.purposes import topics_described
from aiassist.knowledge.spotting import topics_in
from aiassist.knowledge.wording import keywords_of, reworded
from problems.topics import TOPICS

MAX_QUERY_CHARS = 1000  # the rest of a longer one is ignored
BRIDGE_WEIGHT = 0.8  # of a topic's English and Chinese names, where the question spells it otherwise
TOPIC_BONUS = 0.6
NAMED, NAMED_CATEGORY = 0.7, 0.3  # how sure it is that a topic is meant, when the question spells it
SURE_BYTES = 14
CONTEXT_BOOST = 0.25
LANGUAGE_BOOST = 0.1


@dataclass(frozen=True)
class Query:
    weights: dict[str, float]  # by term
    bonuses: dict[str, float] = field(default_factory=dict)  # by term: what a chunk with it gains; words give up to 1
    boosts: dict[str, float] = field(default_factory=dict)  # by term: the share that a chunk with it gains


def query_of(question: str, topics: Iterable[str] = (), language: str = "") -> Query:
    """`topics` and the programming `language` are context: they reorder what the rest finds."""
    question = question[:MAX_QUERY_CHARS]
    weights = reworded(keywords_of(question))
    meant = topics_described(weights)
    for name, spelling in topics_in(question).items():
        # "Set" or "list" in a long sentence is seldom meant as a topic; alone, or in "sparse table", it is.
        sureness = min(1.0, len(spelling.encode()) / SURE_BYTES + len(spelling) / len(question)) ** 2
        meant[name] = max(meant.get(name, 0), sureness * (NAMED if TOPICS[name].parent else NAMED_CATEGORY))
    lent = dict[str, float]()
    for name, sureness in meant.items():
        for term, weight in keywords_of(f"{name} {TOPICS[name].chinese}").items():
            lent[term] = max(lent.get(term, 0), weight * sureness * BRIDGE_WEIGHT)
    boosts = {TAG + topic: CONTEXT_BOOST for topic in topics}
    if language:
        boosts[code_term(language)] = LANGUAGE_BOOST
    bonuses = {TAG + name: TOPIC_BONUS * sureness for name, sureness in meant.items()}
    return Query(lent | {term: max(weight, lent.get(term, 0)) for term, weight in weights.items()}, bonuses, boosts)
