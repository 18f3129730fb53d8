"""How the students are getting on with each task of a work. Only the submissions that count are looked at."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from operator import attrgetter

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from contests.models import Contest, Task
from contests.work_roles import require_staff
from judge.counting import PENDING, Attempt
from judge.engine.verdicts import Verdict
from teaching.grades.students import Student, students_in
from teaching.grades.work import graded

STUCK_AFTER_TRIES = 3


@dataclass(frozen=True)
class Struggle:
    student: Student
    tries: int  # those with a verdict
    first_at: datetime
    last_at: datetime
    verdict: str  # of the latest that has one; empty if none has
    submission: int

    @property
    def span(self) -> str:
        """From the first try to the last."""
        minutes = (self.last_at - self.first_at) // timedelta(minutes=1)
        hours, days = minutes // 60, minutes // 1440
        if days > 1:
            return ngettext("{count} day", "{count} days", days).format(count=days)
        if hours > 1:
            return ngettext("{count} hour", "{count} hours", hours).format(count=hours)
        return _("{minutes} min").format(minutes=minutes)


@dataclass(frozen=True)
class Progress:
    """Each student is in one list, unless they are excused."""

    task: Task
    passed: list[Student] = field(default_factory=list)
    stuck: list[Struggle] = field(default_factory=list)  # the most tries first
    trying: list[Struggle] = field(default_factory=list)
    not_begun: list[Student] = field(default_factory=list)


def progress_in(actor: User, contest: Contest, only: Task | None = None) -> list[Progress]:
    require_staff(actor, contest)
    [(ledger, grades)] = graded([contest])
    tasks = [only] if only else ledger.tasks
    prefetch_related_objects(tasks, "problem")
    sent = defaultdict(list)
    for row in ledger.rows:
        sent[row[2:4]].append(row)  # by user and problem; only the rows of those who struggle become attempts
    students = [it for it in students_in(contest) if it.id in grades and not grades[it.id].excused]
    found = [Progress(task) for task in tasks]
    for progress in found:
        for student in students:
            if not (rows := sent.get((student.id, progress.task.problem_id))):
                progress.not_begun.append(student)
            elif _has_passed(
                contest, [row[4] for row in rows], grades[student.id].tasks[progress.task.problem_id].verdict
            ):
                progress.passed.append(student)
            else:
                struggle = _struggle(student, list(map(Attempt._make, sorted(rows))))
                (progress.stuck if struggle.tries >= STUCK_AFTER_TRIES else progress.trying).append(struggle)
        progress.stuck.sort(key=attrgetter("tries"), reverse=True)
    return found


def _has_passed(contest: Contest, verdicts: list[str], counted: str) -> bool:
    """Where the last submission counts, a pass can be lost again."""
    if contest.counting == Contest.Counting.LAST:
        return counted == Verdict.AC
    return Verdict.AC in verdicts


def _struggle(student: Student, attempts: list[Attempt]) -> Struggle:
    judged = [it for it in attempts if it.verdict not in PENDING]
    latest = (judged or attempts)[-1]
    return Struggle(student, len(judged), attempts[0].at, attempts[-1].at, latest.verdict if judged else "", latest.id)
