"""A site after some years. One course is that of `term_rows`; all other submissions are copies of its rows, by SQL."""

import itertools
import random
import uuid
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Role, User
from aiassist.study.plans import make_plan
from benchmarks.term_routes import names_in
from benchmarks.term_rows import WEEK, make_term
from contests.models import Contest, Course, Membership, Task
from judge.models import Run, Submission
from problems.models import Difficulty, Problem, Tag
from problems.topics import TOPICS

SUBMISSIONS, USERS, PROBLEMS, RUNS = 1_000_000, 10_000, 2_000, 100_000
OF_BUSIEST_USER, TO_BUSIEST_PROBLEM = 20_000, 100_000
TEACHERS, COURSES, WORKS, TASKS = 20, 50, 10, 4
FOR_COURSES = 0.4  # the share of the copies that is homework
PATTERNS = 2000  # how many rows are copied
BUSIEST_PROBLEM = "a-plus-b"  # a starter problem, so every teacher sees its practice
AGE = timedelta(days=1000)

Sent = tuple[int, int, int | None]  # user, problem, contest


@transaction.atomic
def make_site(scale: float) -> dict[str, Any]:
    """Returns what the routes' patterns stand for, and the username of each role."""
    draw, term = random.Random(1), make_term(max(scale, 0.1))
    teachers = [term.teacher, *_users("teacher", TEACHERS - 1, role=Role.TEACHER)]
    students = _users("user", max(COURSES, round(USERS * scale)))
    problems = _problems(draw, teachers, max(100, round(PROBLEMS * scale)))
    homework = list(_homework(draw, teachers, students, problems))
    busy, hot = User.objects.create(username="busy"), Problem.objects.get(slug=BUSIEST_PROBLEM).pk

    def skewed(among: list[int], count: int) -> list[int]:
        return draw.choices(among, [(20 + at) ** -0.8 for at in range(len(among))], k=count)

    people = [it.pk for it in students] + list(term.course.students().values_list("pk", flat=True))
    own, popular = round(OF_BUSIEST_USER * scale), round(TO_BUSIEST_PROBLEM * scale)
    left = round(SUBMISSIONS * scale) - Submission.objects.count() - own - popular
    sent = draw.choices(homework, k=round(left * FOR_COURSES))
    practice = left - len(sent)
    sent += zip(skewed(people, practice), skewed(problems, practice), itertools.repeat(None))
    sent += ((user, hot, None) for user in skewed(people, popular))
    sent += ((busy.pk, problem, None) for problem in skewed(problems, own))
    draw.shuffle(sent)
    _copy_submissions(draw, sent)
    _copy_runs(busy, round(RUNS * scale))
    root = User.objects.create(username="root", role=Role.TEACHER, is_superuser=True)
    roles = {"student": term.student, "busy": busy, "teacher": term.teacher, "root": root}
    plans = {f"plan_of_{role}": make_plan(user, []).pk for role, user in roles.items()}
    return names_in(term) | plans | {"hot": BUSIEST_PROBLEM} | {role: it.username for role, it in roles.items()}


def _users(name: str, count: int, **fields: Any) -> list[User]:
    return User.objects.bulk_create(User(username=f"{name}-{at}", **fields) for at in range(count))


def _problems(draw: random.Random, teachers: list[User], count: int) -> list[int]:
    """All published ones but the busiest, in no order."""
    made = Problem.objects.bulk_create(
        Problem(
            slug=f"problem-{at}",
            title=f"Problem {at}",
            owner=teachers[at % len(teachers)],
            published=True,
            statement="Add. " * 300,
            difficulty=draw.choice(Difficulty.values),
        )
        for at in range(count)
    )
    Tag.objects.bulk_create(Tag(problem=it, topic=name) for it in made for name in draw.sample(list(TOPICS), 2))
    found = list(Problem.objects.filter(published=True).exclude(slug=BUSIEST_PROBLEM).values_list("pk", flat=True))
    return draw.sample(sorted(found), len(found))


def _homework(draw: random.Random, teachers: list[User], students: list[User], problems: list[int]) -> Iterator[Sent]:
    """Makes past courses, and yields each student with each of their tasks."""
    for number in range(COURSES):
        course, members = Course.objects.create(name=f"Course {number}"), students[number::COURSES]
        course.memberships.create(user=teachers[number % len(teachers)], role="teacher")
        Membership.objects.bulk_create(Membership(course=course, user=it) for it in members)
        times = {"opens_at": timezone.now() - AGE - WEEK, "due_at": timezone.now() - WEEK}
        for at in range(WORKS):
            work = course.contests.create(kind=Contest.Kind.HOMEWORK, title=f"Sheet {at}", published=True, **times)
            tasks = draw.sample(problems, TASKS)
            Task.objects.bulk_create(Task(contest=work, problem_id=it, position=n) for n, it in enumerate(tasks))
            yield from ((member.pk, task, work.pk) for member in members for task in tasks)


def _copy_submissions(draw: random.Random, sent: list[Sent]) -> None:
    patterns = draw.choices(Submission.objects.values_list("pk", flat=True)[:PATTERNS], k=len(sent))
    rows = ((pattern, *it, at) for pattern, it, at in zip(patterns, sent, _moments(len(sent), AGE), strict=True))
    _copy(Submission, ["user_id", "problem_id", "contest_id", "created_at"], rows)


def _copy_runs(user: User, count: int) -> None:
    """Those of one client of the Judge0 API."""
    fields = {"user": user, "status": "done", "source": "print(sum(map(int, input().split())))\n" * 10, "stdout": "3\n"}
    ends = [("AC", 0), ("AC", 0), ("WA", 0), ("RE", 1), ("RE", -11), ("CE", None)]
    patterns = Run.objects.bulk_create(
        Run(language=language, verdict=verdict, exit_code=code, token=uuid.uuid4(), **fields)
        for language in ("python", "cpp", "java")
        for verdict, code in ends
    )
    moments = _moments(count - len(patterns), 4 * WEEK)
    rows = ((it.pk, uuid.uuid4().hex, at) for it, at in zip(itertools.cycle(patterns), moments, strict=False))
    _copy(Run, ["token", "created_at"], rows)


def _moments(count: int, age: timedelta) -> Iterator[str]:
    first: datetime = timezone.now().replace(tzinfo=None) - age
    return (str(first + (age - WEEK) * at / count) for at in range(count))


def _copy(model: type[Model], changed: list[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Each of `rows` has the id of the row to copy, and then the values of the `changed` columns."""
    table, names = model._meta.db_table, ", ".join(changed)
    kept = [f'"{it.column}"' for it in model._meta.concrete_fields if it.column not in ("id", *changed)]
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMPORARY TABLE copies AS SELECT id AS pattern, {names} FROM {table} LIMIT 0")
        if connection.vendor == "postgresql":
            with cursor.copy("COPY copies FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            cursor.execute("ANALYZE copies")
        else:
            cursor.execute("PRAGMA cache_size = -1000000")  # in KiB: the indexes fit
            cursor.executemany(f"INSERT INTO copies VALUES (%s{', %s' * len(changed)})", rows)
        values = ", ".join([*(f"copies.{it}" for it in changed), *(f"original.{it}" for it in kept)])
        cursor.execute(
            f"INSERT INTO {table} ({names}, {', '.join(kept)}) "
            f"SELECT {values} FROM copies CROSS JOIN {table} AS original WHERE original.id = pattern"
        )
        cursor.execute("DROP TABLE copies")
