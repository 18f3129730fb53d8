"""Turn submissions, and the help that came before them, into one record for each problem."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from aiassist.history import judged_work
from aiassist.models import EditorialReading, Explanation, Solve, Turn
from aiassist.study.formula import Record
from judge.engine.verdicts import Verdict
from judge.queue.job import Status
from judge.sql import Moment
from problems.models import Problem

DAY = timedelta(days=1)

parse = datetime.fromisoformat


def records_of(student: User, asker: User, since: datetime | None = None, most: int | None = None) -> dict[int, Record]:
    """By problem, of those that `asker` may see. `most` keeps to the latest submissions."""
    work = judged_work(student, asker).exclude(verdict=Verdict.RJ).filter(problem__in=Problem.objects.visible_to(asker))
    work = work.filter(created_at__gt=since) if since else work
    columns = ("problem_id", "problem__difficulty", "verdict", "score", "max_score", "at")
    newest = work.annotate(at=Moment("created_at")).order_by("-created_at", "-id")  # few of the times are parsed
    tries = defaultdict(list)
    for row in reversed(list(newest.values_list(*columns, named=True)[:most])):
        tries[row.problem_id].append(row)
    helped = defaultdict(list)
    # What help someone asked for is theirs alone to know.
    for problem, kind, moment in _help_used(student) if tries and student == asker else ():
        helped[problem].append((kind, moment))
    now = timezone.now()
    return {problem: _record(rows, helped[problem], now) for problem, rows in tries.items()}


def _record(rows: list[Any], helped: Iterable[tuple[str, datetime]], now: datetime) -> Record:
    accepted = [row for row in rows if row.verdict == Verdict.AC]
    failed = rows[: rows.index(accepted[0])] if accepted else rows  # later tries are play, not struggle
    scored = accepted[-1] if accepted else max(failed, key=_share)
    return Record(
        difficulty=scored.problem__difficulty,
        solved=bool(accepted),
        best_share=_share(scored),
        failures=len(failed),
        help=frozenset(kind for kind, moment in helped if not accepted or moment < parse(accepted[0].at)),
        scored_days_ago=(now - parse(scored.at)) / DAY,
        failed_days_ago=(now - parse(failed[-1].at)) / DAY if failed else 0,
    )


def _share(row: Any) -> float:
    return min(max(row.score / row.max_score, 0), 1) if row.score and row.max_score else 0


def _help_used(user: User) -> Iterator[tuple[int, str, datetime]]:
    """The problem, a key of `KEPT_AFTER`, and when it was first used. A request that gave nothing is no help."""
    explanations = Explanation.objects.filter(user=user, status=Status.DONE)
    sources: list[tuple[str, QuerySet[Any], str, str]] = [
        ("explanation", explanations, "submission__problem", "created_at"),
        ("fix", explanations.exclude(fix_revealed_at=None), "submission__problem", "fix_revealed_at"),
        ("editorial", EditorialReading.objects.filter(user=user), "problem", "created_at"),
        ("chat", Turn.objects.filter(user=user, status=Status.DONE, error=""), "problems", "created_at"),
    ]
    for kind, rows, problem, moment in sources:
        yield from ((pk, kind, first) for pk, first in rows.order_by().values_list(problem).annotate(first=Min(moment)))
    solves = Solve.objects.filter(Q(solved=True) | ~Q(text=""), user=user)
    yield from solves.order_by().values_list("problem", "level").annotate(first=Min("created_at"))
