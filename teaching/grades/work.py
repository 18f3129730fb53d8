"""Each student's points in one work. This applies no visibility rule; `teaching.grades.books` does."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.translation import ngettext, pgettext_lazy

from accounts.models import User
from contests.models import Contest
from judge.counting import AS_JUDGED, NOT_RUN, PENDING, Ledger, Results, ledgers_of, share_of
from judge.engine.verdicts import Verdict
from teaching.models import Override

Decided = dict[int | None, float]  # one student's overrides, by problem; the key None is an excusal
DIGITS = 2
MARKS = {
    "late": pgettext_lazy("grade", "late"),
    "extension": pgettext_lazy("grade", "extension"),
    "overridden": pgettext_lazy("grade", "overridden"),
    "pending": pgettext_lazy("grade", "pending"),
}


class TaskGrade(NamedTuple):
    points: float = 0.0  # the override's, if there is one
    earned: float = 0.0  # by the submission that counted, after the late penalty
    submission: int | None = None
    verdict: str = ""
    days_late: int = 0
    pending: bool = False  # a submission still awaits its verdict
    overridden: bool = False

    @property
    def marks(self) -> list[str]:
        late = [f"{self.days_late} day{'s' * (self.days_late > 1)} late"] if self.days_late else []
        return late + ["overridden"] * self.overridden + ["pending"] * self.pending

    @property
    def marks_in_words(self) -> list[str]:
        return [mark_in_words(mark) for mark in self.marks]


class Grade(NamedTuple):
    tasks: dict[int, TaskGrade]  # by problem, for every task, in their order
    total: float
    excused: bool
    extended: bool

    @property
    def marks(self) -> list[str]:
        late = overridden = pending = False
        for it in self.tasks.values():
            late = late or (it.days_late > 0 and it.earned > 0)
            overridden, pending = overridden or it.overridden, pending or it.pending
        return ["late"] * late + ["extension"] * self.extended + ["overridden"] * overridden + ["pending"] * pending


NOTHING = TaskGrade()


def mark_in_words(mark: str) -> str:
    """For a page. Marks themselves stay English, as exported sheets hold them."""
    if mark in MARKS:
        return str(MARKS[mark])
    days = int(mark.split()[0])
    return ngettext("{count} day late", "{count} days late", days).format(count=days)


def grades_in(contest: Contest, *, instead: Results = AS_JUDGED, only: User | None = None) -> dict[int, Grade]:
    """By user, for every student, as if the submissions in `instead` had those results."""
    [(_, grades)] = graded([contest], instead=instead, only=only)
    return grades


def graded(
    contests: Sequence[Contest], *, instead: Results = AS_JUDGED, only: User | None = None, totals_only: bool = False
) -> list[tuple[Ledger, dict[int, Grade]]]:
    """The same for all the work of one course, in as few queries.

    `totals_only` is twice as fast, and may name no submission for a task that earned nothing.
    """
    decided: dict[int, dict[int, Decided]] = defaultdict(lambda: defaultdict(dict))
    in_force = Override.objects.filter(contest__in=contests, lifted_at=None, **{"user": only} if only else {})
    for contest, user, problem, points in in_force.values_list("contest", "user", "problem", "points"):
        decided[contest][user][problem] = points or 0.0
    ledgers = ledgers_of(contests, only, _worthless(contests) if totals_only and not instead else None, instead)
    return [(it, _grade(it, decided[it.contest.pk])) for it in ledgers]


def _worthless(contests: Sequence[Contest]) -> Q:
    """Most submissions earn nothing. Where the best one counts, they change no points."""
    takes_best = [it for it in contests if it.counting == Contest.Counting.BEST]
    return Q(contest__in=takes_best, score=0) & ~Q(verdict__in=[*PENDING, Verdict.AC])


def _grade(ledger: Ledger, decided: Mapping[int, Decided]) -> dict[int, Grade]:
    worth = {task.problem_id: task.points for task in ledger.tasks}
    found = {user: dict.fromkeys(worth, NOTHING) for user in ledger.windows}
    chosen, pending = _choose(ledger)
    for (user, problem), (_, _, _, number, share, verdict, days_late) in chosen.items():
        earned = round(share * worth[problem], DIGITS)
        found[user][problem] = TaskGrade(earned, earned, abs(number), verdict, days_late)
    for user, problem in pending:
        found[user][problem] = found[user][problem]._replace(pending=True)
    for user in decided.keys() & found.keys():
        for problem in worth.keys() & decided[user].keys():
            points = min(decided[user][problem], worth[problem])  # the task may be worth less by now
            found[user][problem] = found[user][problem]._replace(points=points, overridden=True)
    return {
        user: Grade(
            tasks,
            round(sum([it.points for it in tasks.values()]), DIGITS),
            None in decided.get(user, ()),
            user in ledger.extended,
        )
        for user, tasks in found.items()
    }


def _choose(ledger: Ledger) -> tuple[dict[tuple[int, int], tuple[Any, ...]], set[tuple[int, int]]]:
    """By user and problem: the submission that ranks highest, and whether any is pending."""
    takes_last = ledger.contest.counting == Contest.Counting.LAST
    all_or_nothing = ledger.contest.scoring == Contest.Scoring.ICPC
    chosen: dict[tuple[int, int], tuple[Any, ...]] = {}
    pending = set()
    for at, number, user, problem, verdict, score, max_score in ledger.rows:
        if verdict in PENDING:
            pending.add((user, problem))
            continue
        window = ledger.windows[user]
        days_late, kept = (0, 1.0) if at < window.due_at else (window.days_late(at), window.share_kept(at))
        share = kept * (verdict == "AC" if all_or_nothing else share_of(verdict, score, max_score))
        # A slip of the keyboard in an exam that shows no results must not wipe out a program that works.
        had_a_chance = kept > 0 and verdict not in NOT_RUN
        if share and not takes_last:  # the best, and the first of equals
            rank: tuple[Any, ...] = share, True, window.due_at - at, -number, share, verdict, days_late
        else:  # the last, which is also the one worth reading where nothing was earned
            rank = 0, had_a_chance, at, number, share, verdict, days_late
        if rank > chosen.get((user, problem), ()):
            chosen[user, problem] = rank
    return chosen, pending
