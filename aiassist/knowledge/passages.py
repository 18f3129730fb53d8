"""Rank a few given documents. That needs neither the whole index nor the embedding server, so it is never slow."""

from collections.abc import Iterable

from accounts.models import Visitor
from aiassist.knowledge.analysis import TAG, code_term
from aiassist.knowledge.hits import hits_of
from aiassist.knowledge.index import analyses_of
from aiassist.knowledge.queries import LANGUAGE_BOOST, TOPIC_BONUS, Query
from aiassist.knowledge.ranking import View
from aiassist.knowledge.searching import Hit
from aiassist.knowledge.segments import Segment
from aiassist.knowledge.texts import Version
from aiassist.knowledge.wording import keywords_of

MOST_HITS = 5


def best_passages(user: Visitor, among: set[Version], words: str, topics: Iterable[str], language: str) -> list[Hit]:
    """The caller has found the documents through `visible_to`."""
    segment = Segment(analyses_of(among))
    bonuses = {TAG + topic: TOPIC_BONUS for topic in topics}
    query = Query(keywords_of(words), bonuses, {code_term(language): LANGUAGE_BOOST})
    return hits_of(user, View([segment], segment.stamps).rank(query, MOST_HITS))
