import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from judge import publishing
from judge.models import Judge, Trial
from judge.queue import events
from ojsite.admin import buttons
from problems.models import Problem

PROBLEMS = "/admin/problems/problem/"


def is_published(problem):
    return Problem.objects.get(pk=problem.pk).published


def poll(door, problem):
    return door.get(f"{PROBLEMS}{problem.pk}/progress/").text


def test_one_click_runs_the_references_and_publishes_when_they_pass(
    draft, editor, door, languages_on_offer, finish_trials
):
    page = editor(draft)
    assert page.press("publish")
    assert "data-busy" in page.text
    assert "will be published when they pass" in poll(door, draft)
    assert not is_published(draft)
    finish_trials("AC")
    progress = poll(door, draft)
    assert "“Sum” is published." in progress
    assert "data-busy" not in progress
    assert is_published(draft)
    assert page.press("unpublish")
    assert not is_published(draft)


def test_a_reference_that_has_passed_is_not_run_again(draft, editor, languages_on_offer, finish_trials):
    page = editor(draft)
    page.press("run")
    finish_trials("AC")
    page.open("programs", draft.programs.get())
    page.open("tests", draft.tests.first())
    page.press("publish", statement="Only the words change.")
    assert is_published(draft)


def test_a_real_failure_is_shown_with_its_test_and_stops_publishing(judge_worker, draft, editor, door):
    draft.programs.update(source="print(3)")
    editor(draft).press("run")
    page = editor(draft)
    page.press("publish")
    assert events.wait_until_done(Trial.objects.get(), 60)
    shown = page.text + poll(door, draft)
    for part in ("was not published", "got WA instead of AC", "on test 2", "70001 70002", "140003", "of 1000 ms"):
        assert part in shown
    assert not is_published(draft)


@pytest.mark.parametrize("change", ["limit", "comparison", "test", "source", "language"])
def test_a_result_is_outdated_by_a_change_that_could_alter_it(
    draft, editor, teacher, languages_on_offer, finish_trials, change
):
    page, test, program = editor(draft), draft.tests.last(), draft.programs.get()
    page.press("run")
    finish_trials("AC")
    page.open("tests", test)
    page.open("programs", program)
    changes = {
        "limit": {"time_limit_ms": "200"},
        "comparison": {"comparison": "exact"},
        "test": {f"tests-{test.pk}-answer": "0"},
        "source": {f"programs-{program.pk}-source": "pass"},
        "language": {f"programs-{program.pk}-language": "c"},
    }
    assert page.press(**changes[change])
    assert "Outdated" in page.text
    with pytest.raises(ValidationError, match="has not been run on this version"):
        publishing.publish(teacher, draft)


def test_saving_again_or_staying_away_withdraws_the_wish_to_publish(
    draft, editor, door, languages_on_offer, finish_trials, monkeypatch
):
    page = editor(draft)
    page.press("publish")
    page.press(statement="Second thoughts")
    finish_trials("AC")
    poll(door, draft)
    monkeypatch.setattr(buttons, "WISH_SECONDS", -1)
    page.press("publish")
    assert "still a draft" in page.text
    assert not is_published(draft)


@pytest.mark.parametrize("has_reference", [True, False])
def test_a_problem_with_no_tests_is_not_published(draft, editor, languages_on_offer, has_reference):
    draft.tests.all().delete()
    if not has_reference:
        draft.programs.all().delete()
    page = editor(draft)
    assert page.press("publish")
    assert "was not published. This problem has no tests yet." in page.text
    assert not is_published(draft)


def test_a_problem_with_no_reference_is_published_with_a_warning(draft, editor):
    draft.programs.update(role="generator")
    page = editor(draft)
    page.press("publish")
    assert "no reference solution" in page.text
    assert is_published(draft)


def test_a_reference_that_cannot_run_is_a_refusal_with_the_reason(draft, editor, languages_on_offer):
    page = editor(draft)
    Judge.objects.update(languages=["c"])
    page.press("publish")
    assert "“good” cannot be run" in page.text
    Judge.objects.all().delete()
    page.press("publish")
    assert "This site cannot judge yet" in page.text
    assert not is_published(draft)


@pytest.mark.parametrize(("expected", "verdict", "warned"), [("RE", "MLE", 0), ("MLE", "RE", 1), ("TLE", "AC", 1)])
def test_a_wrong_solution_with_another_verdict_is_only_a_warning(
    draft, teacher, languages_on_offer, finish_trials, expected, verdict, warned
):
    wrong = draft.programs.create(language="python", source="pass", expected_verdict=expected)
    publishing.run_solutions(teacher, draft)
    finish_trials(verdict, program=wrong)
    finish_trials("AC")
    assert len(publishing.publish(teacher, draft)) == warned


def test_the_list_publishes_each_selected_problem_on_its_own_merits(
    draft, make_problem, teacher, door, languages_on_offer, finish_trials
):
    broken = make_problem("broken", owner=teacher, published=False)
    broken.programs.create(language="python", source="pass")
    listed = door.post(PROBLEMS, {"action": "publish", "_selected_action": [draft.pk, broken.pk]}, follow=True)
    assert "data-busy" in listed.text
    finish_trials("WA", problem=broken)
    finish_trials("AC")
    listed = door.get(PROBLEMS)
    assert "1 as expected" in listed.text
    assert "1 failed" in listed.text
    assert (is_published(draft), is_published(broken)) == (True, False)


@pytest.mark.parametrize("action", [publishing.publish, publishing.unpublish, publishing.run_solutions])
def test_the_actions_refuse_another_teacher(draft, colleague, action):
    with pytest.raises(PermissionDenied):
        action(colleague, draft)


@pytest.mark.parametrize(
    ("label", "verdict", "score", "met"),
    [
        ("WA TLE", "TLE", 0, True),
        ("WA TLE", "RE", 0, False),
        ("WA RE", "MLE", 0, True),
        ("PARTIAL", "TLE", 30, True),
        ("PARTIAL", "AC", 30, True),
        ("PARTIAL", "AC", 60, False),
        ("PARTIAL", "WA", 0, False),
        ("PARTIAL", "SE", None, False),
        ("AC PARTIAL", "AC", 60, True),
        ("AC", "WA", 30, False),
    ],
)
def test_a_label_may_name_several_verdicts_or_a_partial_score(label, verdict, score, met):
    assert publishing.meets(label, verdict, score, 60) == met


@pytest.mark.parametrize("verdict", ["TLE", "MLE", "RE", "CE", "WA", "SE"])
def test_beside_a_reference_that_passes_only_one_that_disputes_an_answer_stops_publishing(
    draft, teacher, languages_on_offer, finish_trials, verdict
):
    other = draft.programs.create(name="other", language="python", source="pass")
    publishing.run_unproven_references(teacher, draft)
    finish_trials(verdict, program=other)
    with pytest.raises(ValidationError, match="“good” is still running"):
        publishing.publish(teacher, draft)
    finish_trials("AC")
    if verdict in ("WA", "SE"):
        with pytest.raises(ValidationError, match=f"“other” got {verdict}"):
            publishing.publish(teacher, draft)
    else:
        assert publishing.publish(teacher, draft) == [f"The solution “other” got {verdict} instead of AC."]


def test_a_problem_whose_references_are_all_too_slow_is_not_published(
    draft, teacher, languages_on_offer, finish_trials
):
    publishing.run_unproven_references(teacher, draft)
    finish_trials("TLE")
    with pytest.raises(ValidationError, match="got TLE instead of AC"):
        publishing.publish(teacher, draft)


def test_pypy_runs_as_python_and_another_missing_language_is_a_warning(
    draft, teacher, languages_on_offer, finish_trials
):
    Judge.objects.update(languages=["python"])
    draft.programs.update(language="pypy")
    draft.programs.create(name="fast", language="rust", source="fn main() {}")
    publishing.run_unproven_references(teacher, draft)
    assert Trial.objects.get().language == "python"
    finish_trials("AC")
    assert publishing.publish(teacher, draft) == ["This site lacks the language of “fast”."]
    assert draft.programs.first().language == "pypy"
