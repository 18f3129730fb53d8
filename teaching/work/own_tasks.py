"""A piece of work's tasks, each with how far one user has come."""

from collections import defaultdict
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import Visitor
from contests.models import Contest, Task
from contests.seats import Seat
from judge.counting import NOT_RUN
from judge.engine.verdicts import Verdict
from judge.models import Submission


class TaskState(models.TextChoices):
    UNTRIED = "untried", gettext_lazy("Not submitted")
    HANDED_IN = "handed_in", pgettext_lazy("task", "Handed in")  # withheld, or still being judged
    TRIED = "tried", gettext_lazy("Not solved")
    SOLVED = "solved", pgettext_lazy("task", "Solved")


@dataclass(frozen=True)
class OwnTask:
    task: Task
    state: TaskState
    submissions: int  # those that count


def own_tasks(user: Visitor, seat: Seat) -> list[OwnTask]:
    if not seat.knows_tasks:
        return []
    verdicts = defaultdict(list)
    own = Submission.objects.visible_to(user).filter(contest=seat.contest, user=user.pk).order_by("created_at", "id")
    for problem, created_at, verdict in own.values_list("problem", "created_at", "verdict") if seat.has_started else ():
        if seat.window.counts(created_at):
            verdicts[problem].append((verdict if seat.sees_results else "", seat.window.share_kept(created_at) > 0))
    tasks = seat.contest.tasks.select_related("problem").defer(
        "problem__statement", "problem__editorial", "problem__frames"
    )
    return [OwnTask(it, _state(seat.contest, verdicts[it.problem_id]), len(verdicts[it.problem_id])) for it in tasks]


def _state(contest: Contest, sent: list[tuple[str, bool]]) -> TaskState:
    """`sent` holds each verdict, and whether the late penalty left anything to earn."""
    if not sent:
        return TaskState.UNTRIED
    deciding = [verdict for verdict, _ in sent if verdict != Verdict.SE] or [""]
    if contest.counting == Contest.Counting.LAST:  # as for the grade, one that had no chance displaces nothing
        had_a_chance = [verdict for verdict, in_time in sent if in_time and verdict not in {*NOT_RUN, Verdict.SE}]
        deciding = (had_a_chance or deciding)[-1:]
    if Verdict.AC in deciding:
        return TaskState.SOLVED
    return TaskState.HANDED_IN if "" in deciding else TaskState.TRIED
