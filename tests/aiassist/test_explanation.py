"""Explanations against a scripted model and the real judge."""

import json

import pytest

from aiassist import actions, rules
from aiassist.models import Explanation
from judge.actions import rejudge, submit
from judge.models import Submission
from tests.model_server import hangs_up, says, sends, stalls
from tests.site import eventually, free_port

SUBTRACTS = "a, b = map(int, input().split())\nprint(a - b)"
ECHOES = "line = input()\nprint(3 if line == '1 2' else line)"
RAISES = "line = input()\nif line != '1 2':\n    raise ValueError(line)\nprint(3)"
ISSUE = {"line": 2, "severity": "error", "message": "The operator is wrong.", "hint": "Read the statement again."}
GUESSED = {"proved": False, "proof": "", "origin": "model"}
ANSWER = json.dumps({"summary": "It subtracts.", "issues": [ISSUE]})


@pytest.fixture(autouse=True)
def without_experiments(settings):
    settings.OJ_EVIDENCE_SECONDS = 0


@pytest.fixture
def explain(ai_worker, finished, api_as, student):
    """Ask over REST, and read the finished job."""

    def ask(submission, user=student):
        api, path = api_as(user), f"/api/v1/submissions/{submission.pk}/explanation/"
        finished(Explanation.objects.get(pk=api.post(path).json()["id"]))
        return api.get(path).json()

    return ask


@pytest.fixture
def wrong(transactional_db, student, problem):
    """For tests that need no judge."""
    fields = {"language": "python", "source": SUBTRACTS, "status": "done", "verdict": "WA"}
    return Submission.objects.create(user=student, problem=problem, **fields)


def test_with_no_model_rules_explain_and_nothing_has_failed(judged, explain):
    job = explain(judged(SUBTRACTS))
    assert (job["written_by"], job["notice"], job["counterexample"]) == ("rules", "", None)
    assert "printed `-1` where `3` is expected" in job["issues"][0]["message"]


def test_the_model_adds_to_what_the_rules_found(judged, explain, serve_model):
    server = serve_model(ANSWER)
    job = explain(judged(SUBTRACTS))
    assert (job["written_by"], job["summary"], job["notice"]) == ("model", "It subtracts.", "")
    assert "printed `-1`" in job["issues"][0]["message"]
    assert job["issues"][1] == ISSUE | GUESSED
    assert "2| print(a - b)" in server.prompts[0]


def test_a_models_answer_is_repaired_and_checked(wrong, explain, serve_model):
    serve_model(
        "Sure!\n```json\n{'summary': \"It sub\\u0000tracts\\ud800. Use this:\\n```\\nprint(a + b)\\n```\", 'issues': ["
        "{line: 99, severity: 'FATAL', message: 'Invented.', hint: 'Write print(a + b) there.', proved: true},"
        "{line: '2', severity: 'Error', message: 'Real.'}, {message: 'print(a + b)'}, 7,]}\n```"
    )
    job = explain(wrong)
    assert job["summary"] == "It subtracts."
    assert job["issues"][-2:] == [
        {"line": None, "severity": "warning", "message": "Invented.", "hint": ""} | GUESSED,
        {"line": 2, "severity": "error", "message": "Real.", "hint": ""} | GUESSED,
    ]


@pytest.mark.parametrize(
    "step",
    [
        stalls,
        hangs_up,
        sends({}, 429),
        says(ANSWER[:40], "length"),
        "La la la.",
        json.dumps({"summary": "The output should be " * 20}),
        json.dumps({"issues": ["The output should be " * 20], "summary": "It is wrong."}),
        '{"summary": 1}',
        '{"summary":' * 9999,
    ],
    ids=lambda step: str(step)[:14],
)
def test_rules_stand_in_for_a_failing_model_and_say_so(wrong, explain, serve_model, settings, step):
    settings.OJ_LLM_TIMEOUT_SECONDS = 0.2 if step is stalls else 60
    server = serve_model(step)
    job = explain(wrong)
    assert job["written_by"] == "rules"
    assert "wrong answer" in job["summary"]
    assert job["notice"].startswith("The model")
    settings.OJ_LLM_TIMEOUT_SECONDS = 60
    server.play(ANSWER)
    assert explain(wrong)["written_by"] == "model"


def test_rules_stand_in_for_a_dead_server(wrong, explain, settings):
    settings.OJ_LLM_SERVERS = [{"base_url": f"http://127.0.0.1:{free_port()}/v1", "model": "dead"}]
    assert "could not be reached" in explain(wrong)["notice"]


def test_rules_stand_in_past_the_daily_cap(wrong, explain, serve_model, settings):
    server = serve_model(ANSWER)
    settings.OJ_RATE_LIMITS, settings.OJ_LLM_DAILY_REQUESTS = True, 0
    assert "today's requests" in explain(wrong)["notice"]
    assert not server.requests


def test_a_fault_of_our_own_ends_the_job(wrong, explain, monkeypatch):
    monkeypatch.setattr(rules, "diagnose", None)
    assert "fault of the site" in explain(wrong)["notice"]


def test_asking_twice_reuses_the_explanation_until_a_rejudge(
    judged, explain, serve_model, finished, api_as, student, teacher
):
    server, submission = serve_model(ANSWER), judged(SUBTRACTS)
    first = explain(submission)
    assert (explain(submission), len(server.requests)) == (first, 1)
    rejudge(teacher, Submission.objects.all())
    assert api_as(student).get(f"/api/v1/explanations/{first['id']}/").status_code == 403
    assert explain(finished(submission))["id"] != first["id"]


@pytest.mark.parametrize("source", [ECHOES, RAISES])
def test_a_hidden_test_reaches_the_teacher_but_not_the_student_or_the_model(
    judged, explain, serve_model, api_as, student, teacher, source
):
    server, submission = serve_model(ANSWER), judged(source)
    teachers = explain(submission, teacher)
    assert "70001" in str(teachers["issues"])
    assert api_as(student).get(f"/api/v1/explanations/{teachers['id']}/").status_code == 404
    assert api_as(student).get(f"/api/v1/submissions/{submission.pk}/explanation/").status_code == 404
    told = f"{explain(submission)['issues']} {server.requests}"
    assert len(server.requests) == 2
    assert not any(secret in told for secret in ("70001", "70002", "140003"))


def test_a_test_that_is_closed_again_leaves_with_its_explanation(judged, explain, make_problem, api_as, student):
    problem = make_problem("open", show_first_failing_test=True)
    submission = judged(ECHOES, problem=problem)
    opened = explain(submission)
    assert "70001" in str(opened["issues"])
    problem.show_first_failing_test = False
    problem.save()
    assert api_as(student).get(f"/api/v1/explanations/{opened['id']}/").status_code == 403
    assert "70001" not in str(explain(submission)["issues"])


def test_the_verdict_starts_an_explanation_that_was_asked_for(judged, ai_worker):
    judged(SUBTRACTS)
    submission = judged(SUBTRACTS, explain=True)
    assert eventually(lambda: Explanation.objects.filter(status="done").first()).submission == submission
    assert Explanation.objects.count() == 1


def test_a_submission_with_no_verdict_cannot_be_explained(languages_on_offer, api_as, student, problem):
    submission = submit(student, problem, "python", SUBTRACTS)
    reply = api_as(student).post(f"/api/v1/submissions/{submission.pk}/explanation/")
    assert (reply.status_code, Explanation.objects.count()) == (400, 0)


def test_past_the_ration_a_request_is_refused_and_a_submission_gets_rules(
    wrong, serve_model, api_as, student, settings, finished, request, monkeypatch
):
    server, settings.OJ_RATE_LIMITS = serve_model(ANSWER), True
    monkeypatch.setitem(actions.EXPLANATION_RATION, "per_minute", 0)
    assert api_as(student).post(f"/api/v1/submissions/{wrong.pk}/explanation/").status_code == 429
    wrong.explain = True
    job = actions.find_explanation(student, wrong)
    request.getfixturevalue("ai_worker")
    assert "written by rules" in finished(job).notice
    assert not server.requests


def test_rules_can_be_read_while_no_slot_is_free(wrong, serve_model, api_as, student):
    serve_model(stalls)
    job = api_as(student).post(f"/api/v1/submissions/{wrong.pk}/explanation/").json()
    assert job["status"] == "queued"
    assert "wrong answer" in job["summary"]


@pytest.mark.parametrize(("verdict", "has_model"), [("WA", False), ("SE", True)])
def test_an_explanation_that_asks_no_model_needs_no_worker(wrong, serve_model, student, verdict, has_model):
    if has_model:
        serve_model(stalls)
    wrong.verdict = verdict
    job = actions.explain(student, wrong)
    assert (job.done, job.notice) == (True, "")
    assert job.summary


def test_rules_answer_at_once_while_too_many_wait_for_the_model(wrong, serve_model, student, settings):
    _, settings.OJ_RATE_LIMITS = serve_model(stalls), True
    Explanation.objects.bulk_create(Explanation(user=student, submission=wrong) for _ in range(3))
    job = actions.explain(student, wrong)
    assert job.done
    assert "wrong answer" in job.summary
    assert "waiting at a time" in job.notice


def test_past_their_share_a_user_gets_rules_and_no_solve(
    languages_on_offer, wrong, explain, serve_model, settings, api_as, student, teacher
):
    server = serve_model(sends({}, 500), ANSWER)
    settings.OJ_RATE_LIMITS, settings.OJ_LLM_USER_DAILY_REQUESTS = True, 1
    explain(wrong)
    job = explain(wrong)
    assert ("your share" in job["notice"], "wrong answer" in job["summary"], len(server.requests)) == (True, True, 1)
    reply = api_as(student).post("/api/v1/solves/", {"problem": "sum", "language": "c", "level": "hint"})
    assert (reply.status_code, "your share" in reply.json()["detail"]) == (429, True)
    assert explain(wrong, teacher)["written_by"] == "model"
