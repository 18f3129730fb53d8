"""Editorials, and the chat's solutions, follow the help rule."""

import itertools

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from aiassist.editorials import editorial_refusal, read_editorial, with_open_editorials
from aiassist.models import EditorialReading
from aiassist.policy import offers, solutions_forbidden, strictest_open_level
from problems.models import Problem
from tests.courses.building import HOUR, judged, make_contest, make_course, make_user, start

PAST = {"opens": -3, "due": -1}


def add(slug, **fields):
    return Problem.objects.create(slug=slug, title=slug, **{"published": True, "editorial": "Add them."} | fields)


@pytest.fixture
def course(teacher, student):
    return make_course(teacher, student)


def test_an_editorial_is_open_exactly_where_a_full_solution_is(course, teacher, student):
    sitter, outsider = make_user("sitter", course), make_user("outsider")
    add("free"), add("own-hint", help_level="hint", owner=teacher), add("draft", published=False, owner=teacher)
    make_contest(course, "homework", add("set"))
    make_contest(course, "homework", add("coming"), opens=1, due=2, published=False)
    make_contest(course, "homework", add("over"), **PAST)
    make_contest(course, "homework", add("opened", published=False), help_level="full")
    make_contest(course, "homework", add("blind"), help_level="full", withholds_results=True)
    make_contest(make_course(teacher, name="Old", archived=True), "homework", add("archived"))
    judged(student, awaited := add("awaited"), "WA", make_contest(course, "exam", awaited, **PAST))
    start(sitter, make_contest(course, "exam", add("running")))
    expected = {
        student: {"free", "over", "opened", "archived"},
        outsider: {"free", "over", "blind", "archived", "awaited"},
        teacher: set(Problem.objects.values_list("slug", flat=True)),
        sitter: set(),
        AnonymousUser(): set(),
    }
    for user, slugs in expected.items():
        assert {it.slug for it in with_open_editorials(user)} == slugs, user
    for (user, slugs), problem in itertools.product(expected.items(), Problem.objects.all()):
        is_open = problem.slug in slugs
        assert ("full" in offers(user, problem).levels, not editorial_refusal(user, problem)) == (is_open, is_open)


def test_the_open_editorials_take_a_fixed_number_of_queries(course, student):
    for number in range(8):
        make_contest(course, "homework", add(f"set-{number}"), help_level="full")
    with CaptureQueriesContext(connection) as queries:
        assert len(with_open_editorials(student)) == 8
    assert len(queries) <= 4


def test_only_a_first_and_allowed_reading_is_recorded(student):
    problem = add("free")
    assert [read_editorial(student, problem) for _ in range(2)] == ["Add them."] * 2
    for refused in (add("hinted", help_level="hint"), add("bare", editorial="")):
        with pytest.raises(PermissionDenied):
            read_editorial(student, refused)
    assert EditorialReading.objects.get().problem == problem
    assert list(with_open_editorials(student)) == [problem]


@pytest.mark.parametrize(
    ("kind", "own_level", "fields", "level"),
    [
        ("homework", "full", {}, "hint"),
        ("homework", "full", {"help_level": "full"}, "full"),
        ("homework", "explain", {"help_level": "full"}, "explain"),
        ("homework", "full", PAST, "full"),
        ("homework", "full", PAST | {"late_hours": 5}, "hint"),
        ("homework", "full", {"opens": 1, "due": 2}, "full"),
        ("exam", "full", {}, "none"),
    ],
)
def test_open_work_sets_the_level_of_help_on_no_problem(course, teacher, student, kind, own_level, fields, level):
    make_contest(course, kind, add("set", help_level=own_level), **fields)
    assert (strictest_open_level(student), solutions_forbidden(student)) == (level, level != "full")
    assert not solutions_forbidden(teacher)
    assert not solutions_forbidden(make_user("outsider"))


def test_an_extension_forbids_solutions_to_its_holder_alone(course, student):
    homework = make_contest(course, "homework", add("set"), **PAST)
    homework.participations.create(user=student, due_at=timezone.now() + HOUR)
    assert solutions_forbidden(student)
    assert not solutions_forbidden(make_user("classmate", course))


def test_awaited_results_forbid_solutions_until_they_are_released(course, student):
    exam = make_contest(course, "exam", problem := add("set"), **PAST)
    judged(student, problem, "WA", exam)
    assert solutions_forbidden(student)
    exam.released_at = timezone.now()
    exam.save()
    assert not solutions_forbidden(student)


def test_a_contest_of_the_whole_site_binds_only_those_who_start_it(teacher, student):
    contest = make_contest(None, "contest", add("set"), owner=teacher)
    assert not solutions_forbidden(student)
    start(student, contest)
    assert strictest_open_level(student) == "none"
