import re

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from judge import publishing
from judge.models import Submission, Trial
from problems.models import Problem

PROBLEMS, SUBMISSIONS, USERS = "/admin/problems/problem/", "/admin/judge/submission/", "/admin/accounts/user/"


def test_a_teacher_reads_the_source_and_the_failing_hidden_test(draft, student, door, failed_submission):
    page = door.get(f"{SUBMISSIONS}{failed_submission(student, draft).pk}/change/").text
    for part in ("print(&#x27;&lt;b&gt;&#x27;)", "70001 70002", "140003", "echo of 70001", "123 ms"):
        assert part in page


def test_the_list_of_submissions_takes_fixed_queries_and_no_heavy_column(make_problem, door, failed_submission):
    def queries_after_adding(numbers):
        for number in numbers:
            failed_submission(User.objects.create(username=f"s{number}"), make_problem(f"p{number}"))
        with CaptureQueriesContext(connection) as queries:
            assert door.get(SUBMISSIONS).status_code == 200
        return [query["sql"] for query in queries]

    few, many = queries_after_adding([0]), queries_after_adding(range(1, 20))
    assert len(few) == len(many)
    assert not [sql for sql in many if '"source"' in sql or '"results"' in sql or '"statement"' in sql]


def test_submissions_are_searched_and_filtered(draft, make_problem, student, teacher, door, failed_submission):
    first, second = failed_submission(student, draft), failed_submission(teacher, make_problem("other"))
    Submission.objects.filter(pk=second.pk).update(verdict="AC", language="c")
    for query in ("q=student", "q=sum", f"problem={draft.pk}", "verdict__exact=WA", "language=python"):
        assert list(door.get(f"{SUBMISSIONS}?{query}").context["cl"].result_list) == [first]


@pytest.mark.parametrize("query", ["problem=x", f"problem={10**30}", "language=%00", "q=%00", "o=9.x", "p=7", "x=1"])
def test_a_bad_address_is_no_server_error(door, query):
    for address in (SUBMISSIONS, PROBLEMS):
        assert door.get(f"{address}?{query}").status_code < 500


def test_submissions_are_rejudged_singly_by_selection_or_by_problem(draft, student, door, failed_submission):
    one, two, three = (failed_submission(student, draft) for _ in range(3))
    queued = Submission.objects.filter(status="queued")
    door.post(f"{SUBMISSIONS}{one.pk}/change/", {"source": "changed"})
    door.post(SUBMISSIONS, {"action": "rejudge", "_selected_action": [two.pk]})
    assert set(queued.all()) == {one, two}
    door.post(PROBLEMS, {"action": "rejudge", "_selected_action": [draft.pk]})
    assert set(queued.all()) == {one, two, three}
    assert not Submission.objects.filter(source="changed").exists()
    assert door.post(f"{SUBMISSIONS}{one.pk}/delete/", {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("singly", [True, False])
def test_a_problem_is_deleted_with_its_trials_unless_it_has_submissions(
    draft, teacher, student, door, failed_submission, languages_on_offer, singly
):
    address = f"{PROBLEMS}{draft.pk}/delete/" if singly else PROBLEMS
    confirmed = {"post": "yes", "action": "delete_selected", "_selected_action": [draft.pk]}
    publishing.run_solutions(teacher, draft)
    submission = failed_submission(student, draft)
    assert "Unpublish it instead" in door.post(address, confirmed).text
    submission.delete()
    assert door.post(address, confirmed).status_code == 302
    assert not Problem.objects.exists()
    assert not Trial.objects.exists()


def test_a_superuser_adds_users_and_sets_roles_and_passwords(superuser, signed_in):
    door = signed_in(superuser)
    first, second = ({"password1": password, "password2": password} for password in ("first of two", "second of two"))
    door.post(f"{USERS}add/", {"username": "new", "role": "student", **first})
    user = User.objects.get(username="new")
    assert user.check_password("first of two")
    assert door.get(f"{USERS}{user.pk}/change/").status_code == 200
    door.post(f"{USERS}{user.pk}/change/", {"role": "teacher", "is_active": "on"})
    door.post(f"{USERS}{user.pk}/password/", second)
    user.refresh_from_db()
    assert user.check_password("second of two")
    assert signed_in(user).get(PROBLEMS).status_code == 200
    door.post(f"{USERS}{user.pk}/change/", {"role": "teacher"})
    assert signed_in(User.objects.get(pk=user.pk)).get(PROBLEMS).status_code == 302


def test_a_superuser_cannot_lock_themselves_out(superuser, signed_in):
    door = signed_in(superuser)
    assert door.post(f"{USERS}{superuser.pk}/change/", {"role": "student"}).status_code == 302
    assert "your own account" in door.post(f"{USERS}{superuser.pk}/delete/", {"post": "yes"}).text
    assert door.get(USERS).status_code == 200


def test_a_user_is_deleted_with_their_submissions_unless_they_own_problems(
    draft, teacher, student, superuser, signed_in, failed_submission
):
    door = signed_in(superuser)
    failed_submission(student, draft)
    assert "with their 1 submission" in door.get(f"{USERS}{student.pk}/delete/").text
    assert door.post(f"{USERS}{student.pk}/delete/", {"post": "yes"}).status_code == 302
    assert "owns 1 problem" in door.post(f"{USERS}{teacher.pk}/delete/", {"post": "yes"}).text
    assert set(User.objects.all()) == {teacher, superuser}


def test_the_view_on_site_shortcut_is_not_found(door, draft):
    for kind in ContentType.objects.all():
        assert door.get(f"/admin/r/{kind.pk}/1/").status_code == 404


def test_a_search_keeps_the_filters_of_its_list(door):
    assert '<input type="hidden" name="language" value="c">' in door.get(f"{SUBMISSIONS}?language=c").text


def test_the_header_leads_to_every_list_that_one_may_open(teacher, superuser, signed_in):
    for user in (teacher, superuser):
        page = signed_in(user).get("/admin/")
        lists = {model["admin_url"] for app in page.context["available_apps"] for model in app["models"]}
        header = page.text.partition('<nav id="sections"')[2].partition("</nav>")[0]
        assert set(re.findall('href="(.*?)"', header)) == {"/courses/", *lists}


def test_lists_write_times_as_the_site_does(draft, student, door, failed_submission):
    failed_submission(student, draft)
    Submission.objects.update(created_at="2031-03-01T15:04Z")
    assert "1 Mar 2031, 15:04" in door.get(SUBMISSIONS).text
