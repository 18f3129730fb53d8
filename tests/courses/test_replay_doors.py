# ruff: noqa: F811
import json
import shutil

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from judge import actions
from judge.models import Submission
from judge.progress import with_progress
from problems.holding import holding
from problems.importing import Importer
from problems.models import Problem
from problems.packages.finding import find_packages
from problems.starters import STARTER_DIR
from problems.versions import version_of
from teaching.models import Change
from teaching.replay import applying, editions
from teaching.replay.merging import merged
from tests.admin.conftest import Editor, Fields
from tests.courses.building import api_as, judged, make_contest, make_course, make_user
from tests.courses.replaying import (  # noqa: F401
    NEGATIVE,
    UNSIGNED,
    fresh,
    hand_in,
    homework,
    local_sandboxes,
    replayed,
    sandboxed,
    work_off,
)

CHANGES = "/api/v1/changes/"
NEW_TEST = {"tests": "new", "tests__new__input": "-1 -2", "tests__new__answer": "-3"}


@pytest.fixture
def door(client, teacher):
    client.force_login(teacher)
    return client


def test_the_editor_holds_back_what_decides_verdicts_and_saves_the_rest(door, student, problem, homework, sandboxed):
    submission, before = hand_in(student, problem, UNSIGNED), editions.Edition.of(problem)
    assert Editor(door, problem).press(title="Signs", **NEW_TEST)
    editor = Editor(door, problem)
    assert "is pending" in editor.text
    assert editor.press(time_limit_ms="1500")
    assert (fresh(problem).title, editions.Edition.of(problem)) == ("Signs", before)
    change = Change.objects.pending().get()
    assert change.differences == ["Added: test 3.", "Time limit (ms): 1000 → 1500."]
    assert editor.url.endswith(f"/changes/{change.pk}/")
    assert "Apply with these results" not in editor.text

    work_off()
    page = door.get(editor.url).text
    assert "1 result and 1 grade would change" in page
    assert "got the replayed result" in door.post(editor.url, Fields(page).values | {"do": "apply"}, follow=True).text
    assert (fresh(submission).verdict, fresh(problem).time_limit_ms, problem.tests.count()) == ("WA", 1500, 3)
    door.force_login(student)
    assert "tests and limits changed" in door.get(f"/submissions/{submission.pk}/").text


def test_a_change_can_be_applied_with_nothing_rejudged(door, student, problem, homework):
    submission = judged(student, problem, "AC", homework)
    (editor := Editor(door, problem)).press(**NEW_TEST)
    assert "Nothing was rejudged" in door.post(editor.url, editor.fields | {"do": "apply-only"}, follow=True).text
    assert (problem.tests.count(), fresh(submission).attempt) == (3, 0)
    assert Change.objects.get().replays.get().done


def test_a_problem_in_use_cannot_lose_its_last_test(door, student, make_problem, homework):
    judged(student, problem := make_problem("unlisted", published=False), "AC", homework)
    assert not (editor := Editor(door, problem)).press(title="New", remove_tests=[it.pk for it in problem.tests.all()])
    assert "needs a test" in editor.text
    assert (fresh(problem).title, problem.tests.count()) == ("Unlisted", 2)


def test_with_only_practice_an_edit_is_saved_and_a_replay_offered(door, student, problem, sandboxed):
    hand_in(student, problem, UNSIGNED)
    (editor := Editor(door, problem)).press(**NEW_TEST)
    assert problem.tests.count() == 3
    assert "Replay them" in editor.text
    address = door.post(f"/admin/problems/problem/{problem.pk}/changes/").url
    work_off()
    assert "1 result and 0 grades would change" in door.get(address).text
    assert "Added: test 3." in door.get(f"/admin/problems/problem/{problem.pk}/changes/").text


def test_a_checker_s_edit_is_held_and_put_back_whole(teacher, student, problem, homework):
    judged(student, problem, "AC", homework)
    problem.comparison = "checker"
    problem.save()
    checker = problem.programs.create(role="checker", language="python", source="old")
    with transaction.atomic(), holding(teacher, problem, "edit") as hold:
        problem.programs.update(source="new")
    assert fresh(checker).source == "old"
    assert Change.objects.get(pk=hold.change).differences == ["The checker is changed."]


@pytest.mark.parametrize("accepted", [False, True])
def test_importing_again_waits_in_a_change_and_is_no_edit(teacher, student, homework, tmp_path, accepted):
    folder = shutil.copytree(STARTER_DIR / "squeeze", tmp_path / "squeeze")

    def take(answer):
        (folder / "data/secret/02-pair.ans").write_text(answer)
        [found] = find_packages(folder)
        return Importer(teacher).take(found)

    problem = take("first\n").problem
    judged(student, problem, "AC", homework)
    version = version_of(problem)
    assert "replayed first" in take("second\n").notes[0]
    change = Change.objects.get()
    assert (version_of(fresh(problem)), change.differences) == (version, ["New answer: test 4 “secret/02-pair”."])
    if accepted:
        applying.apply_without_rejudging(teacher, change, change.content_hash)
    assert take("third\n").errors == ()


def test_a_change_is_proposed_followed_and_applied_through_rest(teacher, student, problem, homework, sandboxed):
    submission, api = hand_in(student, problem, UNSIGNED), api_as(teacher)
    change = api.post(CHANGES, {"problem": "sum", **NEGATIVE}).json()
    address = f"/api/v1/replays/{change['replay']}/"
    assert api.get(address).json()["result"] is None
    work_off()
    replay = api.get(address).json()
    assert (replay["result"]["changed"], replay["result"]["grades_changed"]) == (1, 1)
    [move], [grade] = (api.get(f"{address}{part}/").json()["results"] for part in ("submissions", "grades"))
    assert (move["user"], move["after"]["verdict"], grade["after"]) == ("student", "WA", 0)
    for path in (address, f"{address}grades/", f"{CHANGES}{change['id']}/"):
        assert api_as(student).get(path).status_code == 404
    assert api_as(student).post(CHANGES, {"problem": "sum"}).status_code == 403
    hashes = {"change_hash": change["content_hash"], "replay_hash": replay["content_hash"]}
    assert api.post(f"{CHANGES}{change['id']}/apply/", hashes).json()["state"] == "applied"
    assert api.post(f"{CHANGES}{change['id']}/discard/").status_code == 400
    assert api.get(CHANGES, {"problem": "sum", "state": "applied"}).json()["count"] == 1
    assert fresh(submission).verdict == "WA"


def test_a_change_s_page_takes_as_many_queries_for_many_students(door, teacher, problem, homework, sandboxed):
    counts = []
    for limit, names in ((500, "a"), (600, "bcdef")):
        for name in names:
            judged(make_user(name, homework.course), problem, "AC", homework)
        change = replayed(teacher, problem, time_limit_ms=limit).change
        with CaptureQueriesContext(connection) as queries:
            assert (
                f"<td>{names[-1]}</td>" in door.get(f"/admin/problems/problem/{problem.pk}/changes/{change.pk}/").text
            )
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_bad_draft_is_refused_and_nothing_is_saved(teacher, problem):
    test = {"input": "1", "answer": "1"}
    for draft in [
        {"time_limit_ms": 1},
        {"time_limit_ms": 10**30},
        {"time_limt": 1000},
        {"absolute_tolerance": "nan"},
        {"comparison": "checker"},
        {"comparison": "\ud800"},
        {"remove_tests": [1, 2]},
        {"remove_tests": [3]},
        {"remove_tests": [2], "replace_tests": [{"number": 2}]},
        {"add_tests": [test | {"name": "\0"}]},
        {"add_tests": [test | {"name": "n" * 201}]},
        {"add_tests": [test | {"input": "\ud800"}]},
        {"add_tests": [test | {"group": "none"}]},
        {"add_tests": [test | {"checker_args": "'"}]},
        {"groups": [{"name": "a"}]},
        {"groups": [{"name": "a", "points": 1, "rules": "sum"}], "replace_tests": [{"number": 2, "group": "a"}]},
        {"checker": {"language": "cobol", "source": "x"}},
        {"checker": {"language": "c", "source": "x", "protocol": "own"}},
        {"statement": "\0"},
        {"base_version": "old"},
    ]:
        body = json.dumps({"problem": "sum", **draft})
        assert api_as(teacher).post(CHANGES, body, content_type="application/json").status_code == 400, draft
    assert not Change.objects.exists()


def test_rejudging_keeps_each_verdict_and_counts_only_the_present_one(teacher, student, problem, languages_on_offer):
    submission, api = judged(student, problem, "WA"), api_as(student)
    for verdict in ("AC", "WA"):
        api_as(teacher).post(f"/api/v1/submissions/{submission.pk}/rejudge/", {"reason": f"Towards {verdict}."})
        assert actions.rejudge(teacher, Submission.objects.all()) == 1  # it has no verdict now, so none is kept
        Submission.objects.update(status="done", verdict=verdict)
    earlier = api.get(f"/api/v1/submissions/{submission.pk}/earlier-verdicts/").json()["results"]
    assert [(it["verdict"], it["reason"]) for it in earlier] == [("AC", "Towards WA."), ("WA", "Towards AC.")]
    assert [api.get("/api/v1/submissions/", query).json()["count"] for query in ({}, {"verdict": "AC"})] == [1, 0]
    assert list(with_progress(Problem.objects.all(), student).values_list("attempted", "solved")) == [(True, False)]


def test_a_course_s_teacher_rejudges_and_earlier_verdicts_are_withheld_with_the_result(
    door, teacher, student, make_problem
):
    problem = make_problem(owner=make_user("author", role="teacher"))
    exam = make_contest(make_course(teacher, student), "exam", problem, withholds_results=True)
    submission = judged(student, problem, "WA", exam)
    address = f"/admin/judge/submission/{submission.pk}/change/"
    assert f"#{submission.pk}" in door.get("/admin/judge/submission/", {"work": exam.pk, "problem": problem.pk}).text
    assert "<button>Rejudge" in door.get(address).text
    assert "Earlier verdicts" in door.post(address, follow=True).text

    route = f"/api/v1/submissions/{submission.pk}/earlier-verdicts/"
    assert [api_as(it).get(route).json().get("count") for it in (teacher, student, problem.owner)] == [1, 0, None]
    door.force_login(student)
    assert "Earlier verdicts" not in door.get(f"/submissions/{submission.pk}/").text


def edition(tests):
    entries = [editions.TestEntry(id=pk, input_hash=str(pk), answer_hash=answer) for pk, answer in tests]
    return editions.Edition(rules={"groups": []}, tests=entries, referees=[])


@given(st.lists(st.sampled_from("-ab"), min_size=5, max_size=5), st.lists(st.sampled_from("xyz"), unique=True))
def test_merging_with_no_other_edit_changes_nothing(answers, added):
    base = edition((pk, "a") for pk in range(1, 6))
    draft = edition([*((pk, it) for pk, it in enumerate(answers, 1) if it != "-"), *((None, it) for it in added)])
    assert merged(base, draft, base) == merged(base, base, draft) == merged(base, draft, draft) == draft
