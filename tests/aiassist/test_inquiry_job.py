"""The job behind an explanation's evidence, its ration and its fix. The experiments themselves are scripted."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from aiassist import actions, hidden_lines, inquiries, inquiring
from aiassist.evidence import inquiry
from aiassist.evidence.findings import Clue, Counterexample, Proof
from aiassist.evidence.slowness.growth import Curve, Growth, Timing
from aiassist.evidence.slowness.words import of_growth
from aiassist.models import Explanation, Inquiry
from judge.engine.code import ProblemFault
from judge.engine.edits.edit import NotEditable
from judge.engine.verdicts import Verdict
from judge.models import Judge, Submission
from judge.queue.lease import MOST_LOSSES, LeaseLost
from judge.queue.queues import AI, JUDGE, NotNow
from problems.versions import version_of
from tests.aiassist.inquiring import ADDS, SUBTRACTS, add_reference, claim_inquiry, run_explanation, run_inquiry

PROOF = Proof(Clue("An operator is wrong.", "Compare it with the statement.", 2), ADDS)
EXAMPLE = Counterexample("0 1\n", "1\n", "-1\n", Verdict.WA, validated=False)
LONG_AGO = timezone.now() - timedelta(days=1)

pytestmark = pytest.mark.usefixtures("languages_on_offer")


@pytest.fixture(autouse=True)
def script(monkeypatch, settings):
    """What each experiment returns, raises or does. `script["calls"]` counts them."""
    settings.OJ_RATE_LIMITS = True
    script = {"prove_line": PROOF, "find_counterexample": EXAMPLE, "explain_slowness": []}
    script["locate_crash"] = lambda scene, case, visible: Clue("It divides by zero.", line=1)

    def play(name, *given):
        script["calls"][name] += 1
        if isinstance(script[name], Exception):
            raise script[name]
        return script[name](*given) if callable(script[name]) else script[name]

    for name in script:
        monkeypatch.setattr(inquiry, name, lambda *given, name=name: play(name, *given))
    script["calls"] = Counter()
    return script


@pytest.fixture
def fail(student, problem):
    """A submission that passed the sample, and failed the hidden test."""
    add_reference(problem)

    def make(verdict="WA", user=student):
        use = {"time_ms": 1, "memory_kb": 1}
        results = [use | {"sample": True, "verdict": "AC"}, use | {"sample": False, "verdict": verdict}]
        fields = {"language": "python", "source": SUBTRACTS, "status": "done", "problem_version": version_of(problem)}
        return Submission.objects.create(user=user, problem=problem, verdict=verdict, results=results, **fields)

    return make


@pytest.fixture
def ask(api_as, student):
    return lambda submission, user=student: (
        api_as(user).post(f"/api/v1/submissions/{submission.pk}/explanation/").json()
    )


@pytest.fixture
def read(api_as, student):
    return lambda job, user=student: api_as(user).get(f"/api/v1/explanations/{job['id']}/").json()


@pytest.fixture
def explain(ask, read, student):
    def whole(submission, user=student):
        job = ask(submission, user)
        run_inquiry()
        return read(job, user)

    return whole


def endings(job):
    return {experiment["name"]: experiment["ending"] for experiment in job["experiments"]}


def proved(job):
    return [issue["line"] for issue in job["issues"] if issue["proved"]]


def spend_ration(fail, explain, lines=hidden_lines.PER_DAY):
    for _ in range(lines):
        assert proved(explain(fail())) == [2]


def test_rules_come_at_once_and_each_finding_as_it_is_made_with_no_ai_worker(fail, ask, read, script):
    first, seen = ask(fail()), []
    assert (first["status"], proved(first), "wrong answer" in first["summary"]) == ("running", [], True)
    assert (AI.waiting(), [head[:2] for head in JUDGE.waiting()]) == ([], [(1, inquiring.KIND)])
    script["prove_line"] = lambda scene: seen.append(read(first)) or PROOF
    run_inquiry()
    assert (seen[0]["counterexample"]["input"], proved(seen[0])) == ("0 1\n", [])
    assert seen[0]["stage"].startswith("Looking for a line")
    last = read(first)
    assert (last["status"], last["stage"], proved(last), last["issues"][1:]) == ("done", "", [2], first["issues"])
    assert "all 2 tests" in last["issues"][0]["proof"]
    assert ask(Submission.objects.get()) == last


def test_a_failed_experiment_says_so_loses_no_other_and_is_alone_repeated(fail, explain, script):
    script["find_counterexample"], submission = ProblemFault("The generator printed 70001."), fail()
    job = explain(submission)
    assert (endings(job), proved(job)) == ({"counterexample": "failed", "faulty_line": "found"}, [2])
    assert "70001" not in str(job["experiments"])
    script["find_counterexample"] = None
    job = explain(submission)
    assert (endings(job), proved(job)) == ({"counterexample": "nothing", "faulty_line": "found"}, [2])
    assert (script["calls"]["prove_line"], job["hidden_lines_left"]) == (1, 4)


def test_experiments_share_the_budget_and_say_when_it_ran_out(fail, explain, script, monkeypatch):
    now, given = [0.0], []
    clock = type("Clock", (), {"monotonic": lambda: now[0]})
    for module in ("scene", "setting", "inquiry"):
        monkeypatch.setattr(f"aiassist.evidence.{module}.time", clock)

    def uses_all_its_time(scene):
        given.append(scene.seconds_left)
        now[0] = scene.deadline

    script["find_counterexample"] = script["prove_line"] = uses_all_its_time
    assert set(endings(explain(fail())).values()) == {"out_of_time"}
    assert min(given) > 1
    assert sum(given) == pytest.approx(6)


@pytest.mark.parametrize(("example", "left"), [(replace(EXAMPLE, verdict=Verdict.RE), 5), (None, 4)])
def test_a_crash_is_located_on_the_counterexample_for_free(fail, explain, script, example, left):
    script["find_counterexample"], script["prove_line"] = example, None
    job = explain(fail("RE"))
    assert (job["issues"][0]["line"], proved(job), job["hidden_lines_left"]) == (1, [], left)


@pytest.mark.parametrize(
    ("language", "proof", "made"),
    [("go", PROOF, []), ("c", PROOF, ["faulty_line"]), ("c", None, ["crash", "faulty_line"])],
)
def test_only_experiments_that_fit_the_language_are_reported(fail, explain, script, language, proof, made):
    submission, script["prove_line"] = fail(), proof
    Submission.objects.update(language=language)
    assert set(endings(explain(submission))) == {"counterexample", *made}


@pytest.mark.parametrize("while_queued", [False, True])
def test_a_changed_problem_gets_no_experiments(fail, ask, read, problem, script, while_queued):
    submission = fail()
    job = while_queued and ask(submission)
    problem.time_limit_ms += 1
    problem.save()
    if while_queued:
        run_inquiry()
    job = read(job or ask(submission))
    assert (job["status"], "has changed" in job["evidence_notice"], script["calls"]) == ("done", True, {})
    assert ask(submission)["id"] == job["id"]


def test_with_no_judge_rules_end_it_and_asking_later_brings_the_evidence(fail, ask, explain):
    Judge.objects.update(seen_at=LONG_AGO)
    job = ask(submission := fail())
    assert (job["status"], "judge is away" in job["evidence_notice"]) == ("done", True)
    Judge.objects.update(seen_at=timezone.now())
    assert proved(explain(submission)) == [2]


def test_one_user_cannot_fill_the_queue(fail, ask):
    jobs = [ask(fail()) for _ in range(inquiries.UNFINISHED + 1)]
    assert [job["status"] for job in jobs] == ["running", "running", "done"]
    assert "Ask again in a minute" in jobs[-1]["evidence_notice"]


@pytest.mark.parametrize("has_ai_worker", [False, True])
def test_an_explanation_stops_waiting_for_a_judge_that_hangs(fail, ask, read, has_ai_worker):
    job, lease = ask(fail()), claim_inquiry()
    Inquiry.objects.update(due_at=LONG_AGO)
    Explanation.objects.update(lease_until=LONG_AGO)
    if has_ai_worker:
        AI.requeue_expired()
        run_explanation()
        assert Explanation.objects.get().done
    job = read(job)
    assert (job["status"], job["notice"], "busy or away" in job["evidence_notice"]) == ("done", "", True)
    with pytest.raises(LeaseLost):
        inquiring.work(lease)


def test_a_worker_that_takes_over_repeats_nothing_and_no_line_is_lost(fail, ask, read, script):
    job, script["prove_line"] = ask(fail()), NotNow()
    with pytest.raises(NotNow):
        run_inquiry()
    Inquiry.objects.update(lease_until=LONG_AGO)
    JUDGE.requeue_expired()
    script["prove_line"] = PROOF
    run_inquiry()
    job = read(job)
    assert (proved(job), job["hidden_lines_left"], script["calls"]["find_counterexample"]) == ([2], 4, 1)


def test_an_inquiry_that_kills_its_workers_ends_as_a_failure(fail, ask, read):
    job = ask(fail())
    for _ in range(MOST_LOSSES):
        if (lease := claim_inquiry()).is_suspect:
            lease.stand_trial()
        Inquiry.objects.update(lease_until=LONG_AGO)
        JUDGE.requeue_expired()
    assert (read(job)["status"], "failed" in read(job)["evidence_notice"]) == ("done", True)


def test_past_the_ration_hidden_tests_are_not_even_tried_until_the_next_day(fail, explain, ask, script):
    spend_ration(fail, explain)
    script["calls"].clear()
    job = explain(submission := fail("RE"))
    assert endings(job) == {"counterexample": "found", "crash": "rationed", "faulty_line": "rationed"}
    assert (script["calls"], job["offers_fix"]) == ({"find_counterexample": 1}, False)
    assert ask(submission)["id"] == job["id"]
    Inquiry.objects.update(created_at=LONG_AGO)
    assert proved(explain(submission)) == [2]


def test_slowness_tells_one_hidden_line_at_a_time_and_none_past_the_ration(fail, explain, script):
    spend_ration(fail, explain, hidden_lines.PER_DAY - 1)
    hot = [Clue("Hot.", line=line, from_hidden_test=True) for line in (1, 2)]
    script["explain_slowness"] = lambda scene: [] if all(test.visible for test in scene.tests) else hot
    for lines in ([1], []):
        assert [issue["line"] for issue in explain(fail("TLE"))["issues"] if issue["line"]] == lines


def test_a_search_that_finds_nothing_costs_no_line(fail, explain, script):
    script["prove_line"] = None
    assert explain(fail())["hidden_lines_left"] == hidden_lines.PER_DAY


@pytest.mark.parametrize("lifted_by", ["setting", "teaching", "open tests"])
def test_the_ration_is_lifted(fail, explain, settings, student, teacher, problem, monkeypatch, lifted_by):
    monkeypatch.setattr(hidden_lines, "PER_DAY", 0)
    settings.OJ_RATE_LIMITS = lifted_by != "setting"
    problem.owner, problem.show_first_failing_test = teacher, lifted_by == "open tests"
    problem.save()
    assert proved(explain(fail(), teacher if lifted_by == "teaching" else student)) == [2]


def test_workers_that_race_for_the_last_line_get_one_between_them(transactional_db, fail, explain, ask, monkeypatch):
    spend_ration(fail, explain, hidden_lines.PER_DAY - 1)
    monkeypatch.setattr(inquiries, "UNFINISHED", 4)
    leases = [ask(fail()) and claim_inquiry() for _ in range(4)]

    def reserve(lease):
        try:
            return hidden_lines.reserve(lease)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(reserve, leases)) == 1


def test_the_fix_comes_only_on_request_and_only_while_solutions_are_allowed(
    fail, explain, read, api_as, student, teacher, problem
):
    job = explain(fail())
    path = f"/api/v1/explanations/{job['id']}/fix/"
    assert (job["offers_fix"], "a + b" in json.dumps(job)) == (True, False)
    assert api_as(student).post(path).json() == {"source": ADDS}
    assert api_as(teacher).post(path).status_code == 404
    problem.help_level = "explain"
    problem.save()
    assert (api_as(student).post(path).status_code, read(job)["offers_fix"], proved(read(job))) == (403, False, [2])


def test_with_no_proved_line_there_is_no_fix(fail, explain, script, api_as, student):
    script["prove_line"] = None
    assert api_as(student).post(f"/api/v1/explanations/{explain(fail())['id']}/fix/").status_code == 404


def test_measured_growth_gives_the_time_complexity_with_no_model(fail, explain, script):
    timings = [Timing(1, 0, False), *(Timing(size, size**2, False) for size in (8, 16, 32))]
    script["explain_slowness"] = [of_growth(Growth(Curve(timings, "python"), Curve([], "python"), None))]
    time = explain(fail("TLE"))["time_complexity"]
    assert (time["notation"], time["origin"], "4.0 times" in time["note"]) == ("O(n^2)", "experiment", True)


def test_the_model_gets_the_evidence_but_not_the_edit_and_proves_nothing(fail, ask, read, serve_model, script):
    claim = {"line": 1, "message": "It reads too little.", "proved": True, "origin": "experiment"}
    server, submission = serve_model("La la.", "La la.", json.dumps({"summary": "A bug.", "issues": [claim]})), fail()
    job = ask(submission)
    run_inquiry()
    assert (read(job)["stage"], server.requests) == ("Asking the model for more", [])
    run_explanation()
    assert ("model" in read(job)["notice"], proved(read(job))) == (True, [2])
    job = ask(submission)
    run_explanation()
    job = read(job)
    assert (proved(job), job["issues"][-1]["origin"], script["calls"]["prove_line"]) == ([2], "model", 1)
    assert all(text in server.prompts[-1] for text in (PROOF.clue.message, "0 1", "may not be one"))
    assert "print(a + b)" not in str(server.requests)


def test_an_explanation_stored_before_there_was_evidence_opens(fail, read, student):
    job = actions.explain(student, fail("CE"))
    old = {"line": 1, "severity": "error", "message": "Old.", "hint": "", "proved": False}
    Explanation.objects.update(issues=[old])
    assert read({"id": job.pk})["issues"] == [old | {"origin": None, "proof": ""}]


def test_a_program_that_cannot_be_edited_is_not_said_to_have_been_searched(script, fail, explain):
    script["prove_line"] = NotEditable("It is too long.")
    assert endings(explain(fail()))["faulty_line"] == "unreadable"
