"""One search: from what the user may see, through the rankings, to hits."""

from functools import cache

from django.utils.translation import gettext as _

from accounts.models import Visitor
from aiassist.editorials import with_open_editorials
from aiassist.knowledge import sources
from aiassist.knowledge.embedding import embedding_server
from aiassist.knowledge.hits import hits_of
from aiassist.knowledge.index import INDEX
from aiassist.knowledge.meaning import KeywordsOnly, Meaning
from aiassist.knowledge.queries import MAX_QUERY_CHARS, query_of
from aiassist.knowledge.searching import Found
from aiassist.knowledge.shipped import readers_language, without_twins
from aiassist.knowledge.words import IS_HAN
from aiassist.models import Document

meaning_by = cache(Meaning)


def find(user: Visitor, question: str, topics: list[str], language: str, limit: int, editorials: bool) -> Found:
    """Latin letters do not make a question English: Chinese readers too ask for "BFS" or "IndexError"."""
    tongues = ["zh"] if any(map(IS_HAN, question[:MAX_QUERY_CHARS])) else [readers_language(), "en"]
    for tongue in dict.fromkeys(tongues):
        found = _find_in(tongue, user, question, topics, language, limit, editorials)
        if any(hit.document_id for hit in found.hits):
            break
    return found


def _find_in(
    tongue: str, user: Visitor, question: str, topics: list[str], language: str, limit: int, editorials: bool
) -> Found:
    stamps = list(without_twins(Document.objects.visible_to(user), tongue).order_by().values_list("stamp", flat=True))
    if editorials:
        stamps += [stamp for _key, stamp in sources.versions_of_editorials(with_open_editorials(user))]
    if not stamps:
        return Found()
    view, nearness, notice = INDEX.view(stamps), None, ""
    if server := embedding_server():
        try:
            nearness = meaning_by(server).nearness(view, question)
        except KeywordsOnly as reason:
            notice = _(str(reason))
    return Found(hits_of(user, view.rank(query_of(question, topics, language), limit, nearness)), notice)
