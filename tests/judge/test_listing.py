"""Pages of submissions are put together from several queries, and must equal what one plain query gives."""

import itertools

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from judge.listing import Listing, problems_listed_for
from judge.models import Submission
from problems.models import Problem
from tests.courses.building import judged, make_contest, make_course, make_user


@pytest.fixture
def people(student, teacher):
    """The teacher sees rows on each ground, some on two, and others on none."""
    colleague, root = make_user("colleague", role="teacher"), make_user("root", role="teacher", is_superuser=True)
    own, other, _untried = (
        Problem.objects.create(slug=f"p{at}", title=f"Title {at}", owner=it)
        for at, it in enumerate([teacher, colleague, teacher])
    )
    works = [make_contest(make_course(it, student), "exam", own, other) for it in (teacher, colleague)]
    rows = itertools.product([student, teacher], [own, other], [None, *works], ["AC", "WA"])
    for user, problem, work, verdict in rows:
        judged(user, problem, verdict, work)
    return [student, teacher, colleague, root, make_user("newcomer")]


def test_every_page_and_count_equals_that_of_the_visibility_rule(people):
    rows = Submission.objects
    for user in people:
        visible = rows.visible_to(user)
        for found in (visible, rows.with_open_results(user).filter(verdict="WA"), visible.order_by("verdict", "id")):
            listing, expected = Listing(found, user, rows.all()), list(found)
            assert listing.count() == len(expected)
            assert [row for start in range(0, 30, 5) for row in listing[start : start + 5]] == expected
        assert set(problems_listed_for(user)) == {row.problem for row in visible}
    assert [rows.visible_to(user).count() for user in people] == [12, 18, 12, 24, 0]


@pytest.mark.parametrize("query", ["", "?verdict=WA&language=python", "?status=done", "?problem=p0", "?user=student"])
def test_a_teachers_list_picks_its_page_without_reading_the_rows_of_many_users(people, teacher, client, query):
    client.force_login(teacher)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(f"/api/v1/submissions/{query}").json()["results"]
    picking = [it["sql"] for it in queries if 'FROM "judge_submission"' in it["sql"]][:-1]  # the last loads the page
    steps = [step[-1] for sql in picking for step in connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}")]
    assert (reads := [step for step in steps if " judge_submission " in f"{step} "])
    assert [step for step in reads if "COVERING INDEX" not in step and "(user_id=?)" not in step] == []


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("q=STUD", 12),
        ("q=p1+teacher", 6),
        ('q="title+0"', 12),
        ('q="', 24),
        ("status__exact=done", 24),
        ("status__exact=queued", 0),
    ],
)
def test_the_admin_finds_by_user_problem_and_status(people, client, query, count):
    client.force_login(User.objects.get(username="root"))
    assert client.get(f"/admin/judge/submission/?{query}").context["cl"].result_count == count
