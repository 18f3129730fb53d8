"""The gradebooks of a course and of one work, and a course's weighted total."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import fsum
from typing import NamedTuple

from django.db.models import prefetch_related_objects
from django.utils import timezone

from accounts.models import User
from contests import roles
from contests.models import Contest, Course, Task
from contests.windows import Window
from contests.work_roles import require_staff
from judge.counting import Ledger
from teaching.grades.students import Student, students_in
from teaching.grades.work import DIGITS, Grade, graded


@dataclass(frozen=True)
class Work:
    contest: Contest
    tasks: list[Task]
    possible: float
    windows: dict[int, Window]
    grades: dict[int, Grade]

    @classmethod
    def of(cls, ledger: Ledger, grades: dict[int, Grade]) -> "Work":
        possible = round(fsum(task.points for task in ledger.tasks), DIGITS)
        return cls(ledger.contest, ledger.tasks, possible, ledger.windows, grades)

    def is_due(self, user: int, now: datetime) -> bool:
        """By the student's own times. Handing an exam in makes it due."""
        window = self.windows[user]
        return window.due_at <= now or window.closes_at <= now


class Row(NamedTuple):
    student: Student
    grades: list[Grade]  # one for each of the book's works
    due: list[bool]
    total: float | None


@dataclass(frozen=True)
class Book:
    works: list[Work]
    rows: list[Row]
    sections: list[str]  # all of them, whatever the filter


def course_book(actor: User, course: Course, search: str = "", section: str = "") -> Book:
    """Drafts are left out. Withheld work is in, as staff may know its results."""
    roles.require_staff(actor, course)
    return _book(graded(published_in(course), totals_only=True), students_in(course), search, section)


def work_book(actor: User, contest: Contest, search: str = "", section: str = "", only: User | None = None) -> Book:
    require_staff(actor, contest)
    book = _book(graded([contest], only=only), students_in(contest), search, section)
    prefetch_related_objects(book.works[0].tasks, "problem")
    return book


def published_in(course: Course) -> list[Contest]:
    return list(course.contests.filter(published=True).defer("description"))


def total_of(works: Sequence[Work], grades: Sequence[Grade], due: Sequence[bool]) -> float | None:
    """The weighted mean, in per cent, of the work that is due and not excused. None where there is none."""
    earned = weights = 0.0
    for work, grade, is_due in zip(works, grades, due, strict=True):
        if is_due and work.possible and not grade.excused:
            earned += work.contest.weight * grade.total / work.possible
            weights += work.contest.weight
    return round(100 * earned / weights, DIGITS) if weights else None


def _book(found: list[tuple[Ledger, dict[int, Grade]]], students: list[Student], search: str, section: str) -> Book:
    works, now, rows = [Work.of(*pair) for pair in found], timezone.now(), []
    for student in students:
        if student.matches(search, section) and (not works or student.id in works[0].grades):
            grades, due = [it.grades[student.id] for it in works], [it.is_due(student.id, now) for it in works]
            rows.append(Row(student, grades, due, total_of(works, grades, due)))
    return Book(works, rows, sorted({student.section for student in students} - {""}))
