"""Choose the problems of a piece of work, with their order and points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from contests.models import Contest, Task
from judge.availability import offered_languages
from judge.engine.languages import LANGUAGES
from judge.offering import is_among, takes
from problems.models import Problem, Test

MAX_TASKS = 100
MAX_POINTS = 1_000_000


@dataclass(frozen=True)
class Pick:
    problem: str  # its slug
    points: float = 100


def problems_to_set(user: User, contest: Contest) -> QuerySet[Problem]:
    """Not all that the user sees: a problem that someone else's work opens to them is not theirs to pass on."""
    present = Task.objects.filter(contest=contest.pk).values("problem")
    return (
        Problem.objects.managed_by(user)
        | Problem.objects.filter(published=True)
        | Problem.objects.filter(pk__in=present)
    )


def picks_of(contest: Contest) -> list[Pick]:
    return [Pick(*row) for row in Task.objects.filter(contest=contest.pk).values_list("problem__slug", "points")]


def find_problems(user: User, contest: Contest, picks: Sequence[Pick]) -> dict[str, Problem]:
    slugs = [pick.problem for pick in picks[:MAX_TASKS]]
    return problems_to_set(user, contest).defer("statement", "editorial").in_bulk(slugs, field_name="slug")


def faults_of_picks(picks: Sequence[Pick], problems: dict[str, Problem]) -> Iterator[str]:
    if len(picks) > MAX_TASKS:
        yield _("There may be {most} problems, and there are {count:,}.").format(most=MAX_TASKS, count=len(picks))
        return
    for slug, count in Counter(pick.problem for pick in picks).items():
        if slug not in problems:
            yield _("There is no problem {slug} that is published or yours.").format(slug=repr(slug[:80]))
        elif count > 1:
            yield _("“{problem}” is there {count} times.").format(problem=problems[slug], count=count)
    if not all(0 <= pick.points <= MAX_POINTS for pick in picks):
        yield _("Points must be from 0 to {most:,}.").format(most=MAX_POINTS)


def faults_of_problems(contest: Contest, problems: Sequence[Problem]) -> Iterator[str]:
    """Why a student could not solve them."""
    tested = set(Test.objects.filter(problem__in=problems).order_by().values_list("problem", flat=True).distinct())
    allowed = [it.id for it in offered_languages() or LANGUAGES.values() if is_among(it.id, contest.languages)]
    for problem in problems:
        if problem.pk not in tested:
            yield _("“{problem}” has no tests.").format(problem=problem)
        if not any(takes(problem, language) for language in allowed):
            yield _("“{problem}” cannot be solved on this site in any of the allowed languages.").format(
                problem=problem
            )


def save_tasks(contest: Contest, picks: Sequence[Pick], problems: dict[str, Problem]) -> None:
    """A problem that stays keeps its row, and so what was asked about it."""
    contest.tasks.exclude(problem__in=problems.values()).delete()
    Task.objects.bulk_create(
        [
            Task(contest=contest, problem=problems[pick.problem], position=position, points=pick.points)
            for position, pick in enumerate(picks)
        ],
        update_conflicts=True,
        unique_fields=["contest", "problem"],
        update_fields=["position", "points"],
    )
