from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import Field

from aiassist import policy, prompting
from aiassist.chat.desk import Desk
from aiassist.chat.tools.tool import Arguments, Result, Tool, fetched
from judge.progress import with_progress
from problems.models import Problem
from problems.search import ProblemFilter
from problems.topics import find_topic

MOST_FOUND = 8
OTHERS = "These match the query, though not the other conditions:\n"


class Search(Arguments):
    query: str = Field("", max_length=200, description="A topic, a slug, or a few words of a title.")
    difficulty: Literal["any", "easy", "medium", "hard"] = "any"
    unsolved_only: bool = False


def search_problems(desk: Desk, given: Search) -> Result:
    visible = with_progress(Problem.objects.visible_to(desk.user), desk.user).prefetch_related("tags")
    query = given.query.strip()
    matching = ProblemFilter({"search": query}, visible).qs
    narrowed = matching.filter(solved=False) if given.unsolved_only else matching
    narrowed = narrowed if given.difficulty == "any" else narrowed.filter(difficulty=given.difficulty)
    found, remark = list(visible.filter(slug=query)) or list(narrowed[:MOST_FOUND]), ""
    if not found:  # small models fill in every argument, whatever was asked
        found, remark = list(matching[:MOST_FOUND]), OTHERS
    if not found:
        return Result(_("No problem matches."))
    lines = remark + "\n".join(map(_line, found))
    # To have its statement read counts as help with a problem. To have it recommended for a topic must not.
    is_named = len(found) == 1 and query and (query == found[0].slug or not find_topic(query))
    if not (is_named and policy.offers(desk.user, found[0]).levels):
        return Result(_("Problems found: {count}.").format(count=len(found)), lines)
    statement = statement_of(desk, fetched(desk, found[0]))
    return Result(_("Read the statement of one problem."), f"{lines}\n{statement}")


def statement_of(desk: Desk, problem: Problem) -> str:
    return prompting.render("problem", **prompting.facts_of(problem, desk.turn.language))


def _line(problem: Problem) -> str:
    progress = "solved" if vars(problem)["solved"] else "tried" if vars(problem)["attempted"] else "not tried"
    about = filter(None, [problem.difficulty, *(tag.topic for tag in problem.tags.all()[:4]), progress])
    return f"{problem.slug}: [{problem.title}](/problems/{problem.slug}/) ({', '.join(about)})"


TOOL = Tool(
    "search_problems",
    gettext_noop("Searching the problems"),
    "Find problems on this site. Use it before you recommend one, and never name one that you have not found. "
    "To read a problem's statement, search for its slug.",
    Search,
    search_problems,
)
