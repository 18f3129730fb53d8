"""A student's own grades in a course. Withheld work is never graded here, so nothing can tell of its results."""

from dataclasses import dataclass
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db.models import prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from contests.models import Contest, Course, Task
from contests.standpoint import seat_of
from teaching.grades.books import Work, published_in, total_of
from teaching.grades.work import Grade, TaskGrade, graded


@dataclass(frozen=True)
class OwnWork:
    contest: Contest
    due_at: datetime
    tasks: list[tuple[Task, TaskGrade]]  # none before the student has met the problems
    withheld: bool = False
    due: bool = False
    grade: Grade | None = None  # None while it is withheld, and before it opens
    possible: float | None = None


@dataclass(frozen=True)
class OwnGrades:
    works: list[OwnWork]
    total: float | None


def own_grades(user: User, course: Course) -> OwnGrades:
    if not course.students().filter(pk=user.pk).exists():
        raise PermissionDenied(_("Only a course's students have grades in it."))
    contests, now = published_in(course), timezone.now()
    seats = {contest.pk: seat_of(user, contest) for contest in contests}
    shown = [it for it in contests if seats[it.pk].sees_results and it.opens_at <= now]
    works = {ledger.contest.pk: Work.of(ledger, grades) for ledger, grades in graded(shown, only=user)}
    prefetch_related_objects([task for work in works.values() for task in work.tasks], "problem")

    def line(contest: Contest) -> OwnWork:
        seat = seats[contest.pk]
        if not (work := works.get(contest.pk)):
            return OwnWork(contest, seat.window.due_at, [], withheld=not seat.sees_results)
        grade, met = work.grades[user.pk], seat.has_started or seat.sees_problems
        tasks = [(task, grade.tasks[task.problem_id]) for task in work.tasks if met]
        return OwnWork(contest, seat.window.due_at, tasks, False, work.is_due(user.pk, now), grade, work.possible)

    known = list(works.values())
    total = total_of(known, [it.grades[user.pk] for it in known], [it.is_due(user.pk, now) for it in known])
    return OwnGrades([line(contest) for contest in contests], total)
