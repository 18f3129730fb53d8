from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import Field

from aiassist.chat.desk import Desk
from aiassist.chat.tools.tool import Arguments, Result, Tool
from aiassist.knowledge.citing import citation_of
from aiassist.knowledge.searching import search
from problems.models import Problem

MOST_HITS = 3
QUERY_CHARS = 300
PASSAGE_CHARS = 900
UNOPENED = "The student has not opened this editorial. Say only that there is one."


class Lookup(Arguments):
    query: str = Field(min_length=1, max_length=QUERY_CHARS, description="A few keywords, in English or Chinese.")


def retrieve_knowledge(desk: Desk, given: Lookup) -> Result:
    return passages_for(desk, given.query, editorials=not desk.filters())


def passages_for(desk: Desk, query: str, *, editorials: bool = False) -> Result:
    problem, language = next(iter(desk.problems), None), desk.turn.language
    found = search(desk.user, query, problem=problem, language=language, limit=MOST_HITS, editorials=editorials)
    desk.notice(found.notice)
    passages = []
    for hit in found.hits:
        if number := desk.cite(citation_of(hit)):
            if hit.problem_slug and hit.text:
                desk.fetch(Problem.objects.get(slug=hit.problem_slug))
            text = Truncator(hit.text).chars(PASSAGE_CHARS) or UNOPENED
            passages.append(f"[{number}] {hit.title}: {hit.heading}\n{text}")
    if found.hits and not passages:
        return Result(_("Enough readings have been gathered already."))
    summary = _("Readings found: {count}.").format(count=len(passages)) if passages else _("No reading matches.")
    return Result(summary, "\n\n".join(passages))


TOOL = Tool(
    "retrieve_knowledge",
    gettext_noop("Searching the library"),
    "Search the site's notes on algorithms, data structures and languages. "
    "Use it to explain a concept or a technique that the readings you already have do not cover.",
    Lookup,
    retrieve_knowledge,
)
