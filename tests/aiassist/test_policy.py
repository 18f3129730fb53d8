import pytest
from django.contrib.auth.models import AnonymousUser

from accounts.models import Role, User
from aiassist import actions
from aiassist.policy import Offers, offers
from judge.models import Submission


@pytest.mark.parametrize(
    ("help_level", "levels"),
    [("none", []), ("hint", ["hint"]), ("explain", ["hint", "explain"]), ("full", ["hint", "explain", "full"])],
)
def test_a_student_gets_what_the_teacher_allows(student, make_problem, help_level, levels):
    offered = offers(student, make_problem(help_level=help_level))
    assert (offered.explanation, offered.levels) == (help_level != "none", levels)
    assert bool(offered.reason) == (help_level != "full")


def test_only_the_problems_own_teacher_gets_everything(teacher, make_problem):
    problem = make_problem(help_level="none", owner=teacher)
    assert offers(teacher, problem) == Offers(True, ["hint", "explain", "full"], "")
    assert not offers(User.objects.create_user("other", role=Role.TEACHER), problem).levels


def test_a_visitor_and_an_unpublished_problem_get_nothing(student, problem, make_problem):
    assert not offers(AnonymousUser(), problem).explanation
    assert not offers(student, make_problem("draft", published=False)).explanation


def test_help_that_is_taken_back_can_be_neither_asked_for_nor_read(
    languages_on_offer, serve_model, api_as, student, problem
):
    serve_model("Never asked.")
    submission = Submission.objects.create(user=student, problem=problem, status="done", verdict="WA")
    explanation, solve = actions.explain(student, submission), actions.solve(student, problem, "c", "full")
    api = api_as(student)
    paths = [f"solves/{solve.pk}/", f"explanations/{explanation.pk}/", f"submissions/{submission.pk}/explanation/"]
    assert [api.get(f"/api/v1/{path}").status_code for path in paths] == [200] * 3
    problem.help_level = "none"
    problem.save()
    assert {api.get(f"/api/v1/{path}{tail}").status_code for path in paths for tail in ("", "events/")} == {403}
    assert api.post(f"/api/v1/{paths[-1]}").status_code == 403
    assert api.post("/api/v1/solves/", {"problem": "sum", "language": "c", "level": "hint"}).status_code == 403


def test_only_a_teacher_costs_a_query_to_know_who_manages(student, teacher, problem, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert not problem.is_managed_by(student)
        assert not problem.is_managed_by(AnonymousUser())
    assert problem.is_managed_by(teacher)
