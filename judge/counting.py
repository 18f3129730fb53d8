"""The submissions that count in a contest. Grades, boards and replays all start from these.

A course has tens of thousands. They are read from the index `submission_standing`, and never become model objects.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from types import MappingProxyType
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from accounts.models import User
from contests.models import Contest, Participation, Task
from contests.windows import Window, window_of
from judge.engine.verdicts import Verdict
from judge.models import Submission
from judge.sql import Moment
from judge.subtasks import add_up, parts_of, stored_parts

PENDING = frozenset({"", Verdict.SE.value})  # no verdict on the program yet, so never held against anyone
NOT_RUN = frozenset({Verdict.CE.value, Verdict.RJ.value})

Results = Mapping[int, tuple[str, float | None, float, Sequence[Any]]]  # by id: verdict, score, max_score, groups
AS_JUDGED: Results = MappingProxyType({})


class Attempt(NamedTuple):
    """These sort in order of submit time, then of id."""

    at: datetime
    id: int
    user: int
    problem: int
    verdict: str
    score: float | None  # with that of earlier ones, where subtasks add up
    max_score: float


@dataclass(frozen=True)
class Ledger:
    contest: Contest
    tasks: list[Task]
    windows: dict[int, Window]  # by user, for every student, whether they have submitted or not
    extended: set[int]  # the students who have an extension
    rows: list[tuple[Any, ...]]  # an Attempt's fields, in no order; plain tuples cost far less to make and to collect

    @cached_property
    def attempts(self) -> list[Attempt]:
        """In submit order. Pending ones are among them."""
        return list(map(Attempt._make, sorted(self.rows)))


def share_of(verdict: str, score: float | None, max_score: float) -> float:
    """From 0 to 1."""
    return (score or 0) / max_score if max_score else float(verdict == Verdict.AC)


def students_of(contest: Contest) -> QuerySet[User]:
    """Outside a course, those who have taken part."""
    if contest.course:
        return contest.course.students()
    took_part = Q(pk__in=contest.participations.values("user")) | Q(pk__in=contest.submissions.values("user"))
    return User.objects.filter(took_part, is_superuser=False).exclude(pk=contest.owner_id or 0)


def ledger_of(contest: Contest) -> Ledger:
    """This applies no visibility rule: the caller decides who may see what comes of it."""
    return ledgers_of([contest])[0]


def ledgers_of(
    contests: Sequence[Contest], only: User | None = None, ignoring: Q | None = None, instead: Results = AS_JUDGED
) -> list[Ledger]:
    """For the work of one course, in five queries at most.

    `only` leaves all other students out, and `ignoring` submissions. Those in `instead` have those results.
    """
    if not contests:
        return []
    whose = Q(user=only) if only else Q()
    students = list(students_of(contests[0]).filter(Q(pk=only.pk) if only else Q()).values_list("pk", flat=True))
    tasks = _by_contest((task.contest_id, task) for task in Task.objects.filter(contest__in=contests))
    own_times = _by_contest((own.contest, own) for own in _own_times(contests).filter(whose))
    ledgers = {it.pk: _empty_ledger(it, tasks[it.pk], students, own_times[it.pk]) for it in contests}

    submitted = Submission.objects.filter(whose, contest__in=contests).exclude(ignoring or Q()).order_by()
    columns = "contest", Moment("created_at"), "id", "user", "problem", "verdict", "score", "max_score"
    places = {(pk, task.problem_id): it for pk, it in ledgers.items() for task in it.tasks}
    parse = datetime.fromisoformat
    for contest, moment, number, user, problem, verdict, score, max_score in submitted.values_list(*columns):
        ledger = places.get((contest, problem))
        if ledger and (window := ledger.windows.get(user)) and window.counts(at := parse(moment)):
            if number in instead:
                verdict, score, max_score, _ = instead[number]
            ledger.rows.append((at, number, user, problem, verdict, score, max_score))
    if by_subtask := [it for it in contests if it.adds_up_subtasks]:
        parts = stored_parts(Submission.objects.filter(whose, contest__in=by_subtask).order_by())
        parts |= {number: parts_of(groups) for number, (*_, groups) in instead.items()}
        for it in by_subtask:
            add_up(ledgers[it.pk].rows, parts)
    return list(ledgers.values())


def _own_times(contests: Sequence[Contest]) -> QuerySet[Participation, Any]:
    """Those that can make a window differ from everyone's, with the fields that `window_of` reads."""
    usual = Q(due_at=None, extra_minutes=0, handed_in_at=None, contest__duration_minutes=None)
    fields = "contest", "user", "started_at", "handed_in_at", "due_at", "extra_minutes"
    return Participation.objects.filter(~usual, contest__in=contests).order_by().values_list(*fields, named=True)


def _empty_ledger(contest: Contest, tasks: list[Task], students: list[int], own_times: list[Any]) -> Ledger:
    windows = dict.fromkeys(students, window_of(contest, None))
    own_times = [own for own in own_times if own.user in windows]
    windows |= {own.user: window_of(contest, own) for own in own_times}
    return Ledger(contest, tasks, windows, {own.user for own in own_times if own.due_at or own.extra_minutes}, [])


def _by_contest(pairs: Iterable[tuple[int, Any]]) -> defaultdict[int, list[Any]]:
    found = defaultdict(list)
    for contest, item in pairs:
        found[contest].append(item)
    return found
