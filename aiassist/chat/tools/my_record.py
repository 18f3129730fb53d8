from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.chat.desk import Desk
from aiassist.chat.tools.tool import Arguments, Result, Tool
from aiassist.history import judged_work
from aiassist.profile import profile_of
from aiassist.study.mastery import Survey
from judge.engine.verdicts import Verdict
from problems.models import Problem
from problems.topics import label_of

MOST_TOPICS = 6
MOST_SUBMISSIONS = 10


def my_record(desk: Desk, _given: Arguments | None = None) -> Result:
    if not (lines := list(_lines(desk))):
        return Result(_("You have no judged submissions yet."), "The student has no judged submissions yet.")
    return Result(_("Read your record."), "\n".join(filter(None, lines)))


def _lines(desk: Desk) -> Iterator[str]:
    user = desk.user
    work = judged_work(user, user).filter(problem__in=Problem.objects.visible_to(user))
    if not (latest := work.values_list("pk", "problem__slug", "language", "verdict")[:MOST_SUBMISSIONS]):
        return
    problems = work.order_by().values("problem").distinct()
    yield f"Problems tried: {problems.count()}. Solved: {problems.filter(verdict=Verdict.AC).count()}."
    survey = Survey(user)
    for name in survey.weak[:MOST_TOPICS]:
        it = survey.mastery[name]
        yield f"Weak topic {label_of(name)}: mastery {it.percent}%, {it.solved} solved of {it.tried} tried."
    yield profile_of(user, user).text
    for pk, slug, language, verdict in latest:
        yield f"Submission {pk}: {slug}, {language}, {verdict}"


TOOL = Tool(
    "my_record",
    gettext_noop("Reading your record"),
    "The asking student's own record: weak topics, recurring errors and latest submissions with their ids. "
    "Use it for questions about their progress, or about what to study next.",
    Arguments,
    my_record,
)
