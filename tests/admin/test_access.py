import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType

from accounts.models import User
from judge.models import Submission, Trial
from problems.models import Problem

PROBLEMS, SUBMISSIONS, USERS = "/admin/problems/problem/", "/admin/judge/submission/", "/admin/accounts/user/"


@pytest.fixture
def theirs(make_problem, colleague, student, failed_submission):
    problem = make_problem("secret", owner=colleague, title="Exam question")
    problem.programs.create(name="model answer", language="python", source="print(42)")
    failed_submission(student, problem)
    return problem


def addresses_of(problem):
    here, submission = f"{PROBLEMS}{problem.pk}/", f"{SUBMISSIONS}{problem.submissions.get().pk}/"
    test, program = problem.tests.last().pk, problem.programs.get().pk
    below = ["change/", "history/", "delete/", "progress/", f"programs/{program}/"]
    below += [f"tests/{test}/", f"tests/{test}.in", f"tests/{test}.ans"]
    return [here + rest for rest in below] + [submission + rest for rest in ("change/", "history/")]


def test_the_owner_and_a_superuser_reach_every_address_of_a_problem(theirs, colleague, superuser, signed_in):
    for client in map(signed_in, (colleague, superuser)):
        assert {client.get(address).status_code for address in addresses_of(theirs)} == {200}


def test_another_teacher_reaches_none_of_them(theirs, door):
    for address in addresses_of(theirs):
        for response in (door.get(address), door.post(address, {"post": "yes", "then": "unpublish"})):
            assert response.status_code in (403, 404) or response.url == "/admin/", address
    assert Problem.objects.get().published
    assert Submission.objects.get().done


def test_students_and_visitors_get_nowhere(theirs, student, signed_in, client):
    shared = ["/admin/", PROBLEMS, SUBMISSIONS, USERS, "/admin/autocomplete/"]
    shared += [PROBLEMS + rest for rest in ("add/", "import/", "preview/", "upload/text/", "file/x")]
    for visitor in (signed_in(student), client):
        for address in (*shared, *addresses_of(theirs)):
            assert visitor.get(address).url.startswith("/admin/login/"), address
            assert visitor.post(address).url.startswith("/admin/login/"), address
    assert signed_in(student).get("/admin/login/").status_code == 403


def test_the_admin_signs_in_through_the_sites_own_page(client, db):
    assert client.get("/admin/", follow=True).resolver_match.url_name == "account_login"


def test_lists_filters_and_look_ups_leave_out_what_is_anothers(theirs, door):
    kind = ContentType.objects.get_for_model(Problem).pk
    for address in (
        PROBLEMS,
        f"{PROBLEMS}?q=question",
        SUBMISSIONS,
        f"{SUBMISSIONS}?problem={theirs.pk}",
        "/admin/autocomplete/?app_label=judge&model_name=submission&field_name=problem",
    ):
        response = door.get(address)
        assert response.status_code == 200
        assert "Exam question" not in response.text
    assert door.get("/admin/autocomplete/?app_label=problems&model_name=problem&field_name=owner").status_code == 403
    assert door.get(f"/admin/r/{kind}/{theirs.pk}/").status_code == 404


def test_actions_leave_out_what_is_anothers(theirs, door, languages_on_offer):
    everything = {"_selected_action": [theirs.pk], "select_across": 1, "post": "yes"}
    for action in ("run_solutions", "unpublish", "rejudge"):
        door.post(PROBLEMS, everything | {"action": action})
    door.post(SUBMISSIONS, everything | {"action": "rejudge"})
    assert Submission.objects.get().done
    assert not Trial.objects.exists()
    Submission.objects.all().delete()
    door.post(PROBLEMS, everything | {"action": "delete_selected"})
    assert Problem.objects.get().published


def test_anothers_rows_cannot_be_reached_through_ones_own_problem(theirs, draft, door, editor):
    test, program = theirs.tests.last(), theirs.programs.get()
    before = list(theirs.tests.values())
    for rest in (f"tests/{test.pk}/", f"tests/{test.pk}.in", f"programs/{program.pk}/"):
        assert door.get(f"{PROBLEMS}{draft.pk}/{rest}").status_code == 404
    typed = {"tests": [test.pk], f"tests-{test.pk}-input": "1", "remove_programs": [program.pk]}
    assert editor(draft).press(**typed, remove_tests=[theirs.tests.first().pk])
    assert list(theirs.tests.values()) == before
    assert theirs.programs.exists()


def test_a_teacher_sees_their_own_submission_to_anothers_problem_as_a_student_would(
    theirs, teacher, door, failed_submission
):
    own = failed_submission(teacher, theirs)
    page = door.get(f"{SUBMISSIONS}{own.pk}/change/").text
    assert "Wrong answer" in page
    assert "70001" not in page
    assert "123 ms" not in page + door.get(SUBMISSIONS).text
    for lookup in ("results__icontains=70001", "time_ms=123", "problem__programs__source__contains=42"):
        assert door.get(f"{SUBMISSIONS}?{lookup}").status_code == 400


def test_only_a_superuser_changes_an_owner(draft, editor, colleague, teacher, superuser, signed_in):
    assert editor(draft).press(owner=colleague.pk)
    assert Problem.objects.get().owner == teacher
    assert editor(draft, signed_in(superuser)).press(owner=colleague.pk)
    assert Problem.objects.get().owner == colleague


def test_a_teacher_cannot_manage_users(door, student):
    for rest in ("", "add/", *(f"{student.pk}/{page}/" for page in ("change", "password", "delete", "history"))):
        assert door.get(USERS + rest).status_code == 403
        assert door.post(USERS + rest, {"post": "yes"}).status_code == 403


def test_the_tables_of_libraries_are_not_in_the_admin():
    assert {Problem, Submission, User} <= set(admin.site._registry)
    assert not {model._meta.app_label for model in admin.site._registry} & {"auth", "account", "knox"}


@pytest.mark.parametrize("pk", ["x", "9" * 30])
@pytest.mark.parametrize("address", [PROBLEMS, SUBMISSIONS])
def test_an_action_on_an_impossible_id_is_a_bad_request(door, address, pk):
    assert door.post(address, {"action": "rejudge", "_selected_action": pk}).status_code == 400
