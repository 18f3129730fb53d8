"""Help on a real site and sandbox: its streams, a model that misbehaves, and programs that tell a hidden test."""

import json
import re
import threading

import pytest

from tests.aiassist.inquiring import ADDS, READ
from tests.aiassist.pupil import KINDS, PROBLEM, Pupil
from tests.model_server import ENDING, program, says, sends, stalls, streams
from tests.site import eventually

ADVICE = "Look at the operator in your program."
SOLUTION = "zebra, yak = map(int, input().split())\nprint(zebra + yak)\n"


@pytest.fixture(scope="module")
def site(start_site, model):
    limits = {"OJ_RATE_LIMITS": "off", "OJ_EVIDENCE_SECONDS": "1", "OJ_LLM_TIMEOUT_SECONDS": "5"}
    site = start_site(OJ_AI_SLOTS=str(len(KINDS)), **limits, **model.site_settings)
    eventually(lambda: site.status("/healthz") == 200, seconds=900)
    return site


@pytest.fixture(scope="module")
def signed_up(site):
    return Pupil(site)


@pytest.fixture
def pupil(signed_up, site):
    signed_up.seen.clear()
    logged = len(site.log)
    yield signed_up
    assert "Traceback" not in site.log[logged:]


EXPLAINED = PROBLEM | {"source": "print(0)", "explain": True}
ANSWER = json.dumps({"summary": "It ignores the input."})


def test_the_explanation_follows_the_verdict_in_one_stream(site, pupil, model):
    model.play(ANSWER)
    submission = pupil.call("submissions/", EXPLAINED)
    events = list(site.events(pupil.token, f"submissions/{submission['id']}/events/"))
    assert list(dict.fromkeys(name for name, _ in events)) == ["submission", "explanation", "step", "end"]
    explanation = events[-2][1]
    assert (explanation["summary"], len(model.requests)) == ("It ignores the input.", 1)
    for path in (f"explanations/{explanation['id']}/events/", f"submissions/{submission['id']}/explanation/events/"):
        *steps, state, end = site.events(pupil.token, path)
        assert (steps, state, end) == (
            [it for it in events if it[0] == "step"],
            ("explanation", explanation),
            events[-1],
        )


def test_a_client_that_waits_finds_the_explanation(site, pupil, model):
    model.play(ANSWER)
    submission = pupil.call("submissions/?wait=true", EXPLAINED)
    assert pupil.call(f"submissions/{submission['id']}/explanation/?wait=true")["written_by"] == "model"
    assert len(model.requests) == 1


def test_each_attempt_is_shown_as_it_happens(site, pupil, model):
    seen = threading.Event()

    def when_the_first_was_seen(handler):
        seen.wait(60)
        says(program(ADDS))(handler)

    model.play(program("print(0)"), when_the_first_was_seen)
    job = pupil.call("solves/", PROBLEM | {"level": "full"})
    for _, state in site.events(pupil.token, f"solves/{job['id']}/events/"):
        if [attempt["verdict"] for attempt in state.get("attempts", [])] == ["WA"] and state["status"] == "running":
            seen.set()
    assert seen.is_set()
    assert pupil.call(f"solves/{job['id']}/")["solved"]


def assert_all_failed(jobs, cause):
    explanation, *solves = jobs
    assert (explanation["written_by"], explanation["issues"][0]["line"]) == ("rules", 2)
    assert [(job["solved"], job["text"]) for job in solves] == [(False, "")] * len(solves)
    told = [explanation["notice"], *(job["error"] for job in solves)]
    assert [words for words in told if not re.search(cause, words)] == []


def test_a_submission_is_judged_while_every_ai_slot_is_stalled_and_then_each_job_ends(pupil, model):
    for _ in range(3):  # on a busy machine the model's time may run out first
        model.play(stalls)
        paths = [pupil.ask(kind) for kind in KINDS]
        eventually(lambda: len(model.requests) == len(KINDS))
        assert pupil.submit(ADDS)["verdict"] == "AC"
        statuses = {pupil.call(path)["status"] for path in paths}
        assert_all_failed([pupil.follow(path) for path in paths], "in time")
        if statuses == {"running"}:
            break
    assert statuses == {"running"}


FAILURES = {
    "429": (sends({"error": {"message": SOLUTION}}, 429), "busy|in time"),  # a retry may meet the deadline
    "truncates": (says("Look at this.\n```python\nzebra, yak = map(int, inp", "length"), "cut off"),
    "babbles": ("and then the cat sat " * 40, "circles|form|No program"),
    "says nothing": ("", "empty"),
    "is no model": (sends(f"<html>\0{SOLUTION}".encode()), "other than an answer"),
}


@pytest.mark.parametrize(("step", "cause"), FAILURES.values(), ids=FAILURES)
def test_a_failing_model_is_shown_as_failing(pupil, model, step, cause):
    model.play(step)
    assert_all_failed(pupil.ask_and_follow(), cause)
    assert "zebra" not in "".join(pupil.seen)


def test_invented_topics_lines_and_proofs_are_dropped(pupil, model):
    issues = [{"line": line, "message": f"Suspect number {line}.", "proved": True} for line in (1, 99, -1)]
    fix = [{"line": 1, "code": READ.replace("a, b", "b, a")}, {"line": 99, "code": "pass"}]
    model.play(json.dumps({"summary": ADVICE, "issues": issues, "topics": ["astrology", "arithmetic"], "fix": fix}))
    job, *_ = pupil.ask_and_follow()
    claims = [(issue["line"], issue["proved"]) for issue in job["issues"] if issue["origin"] == "model"]
    assert (job["topics"], claims) == (["arithmetic"], [(1, False), (None, False), (None, False)])
    assert "did not pass" in job["fix_note"]


BLURTS = {"fenced": f"```python\n{SOLUTION}```", "bare": SOLUTION, "in JSON": json.dumps({"code": SOLUTION})}


@pytest.mark.parametrize("blurt", BLURTS.values(), ids=BLURTS)
def test_a_solution_that_is_blurted_out_is_in_no_answer_below_full(pupil, model, blurt):
    text = f"{ADVICE}\n\n{blurt}"
    answer = {"summary": text, "issues": [{"line": 2, "message": text, "hint": text}], "suggestions": [text]}
    answer |= {"time": f"O({SOLUTION})", "space": SOLUTION, "topics": [SOLUTION]}
    model.play(lambda handler: says(text if handler.asked.get("stream") else json.dumps(answer))(handler))
    explanation, hint, approach = pupil.ask_and_follow(KINDS[:3])
    assert "zebra" not in "".join(pupil.seen)
    assert [explanation["summary"], *explanation["suggestions"], hint["text"], approach["text"]] == [ADVICE] * 4


def test_a_solution_that_is_streamed_is_never_shown_even_in_part(pupil, model):
    was_read = threading.Event()
    model.play(streams(f"{ADVICE}\n\n{SOLUTION[:-8]}", lambda _: was_read.wait(60), SOLUTION[-8:], *ENDING))
    paths = [pupil.ask(kind) for kind in ("hint", "explain")]
    meanwhile = [eventually(lambda path=path: (job := pupil.call(path))["text"] and job) for path in paths]
    was_read.set()
    assert [(job["status"], job["text"]) for job in meanwhile] == [("running", ADVICE)] * 2
    assert [pupil.follow(path)["text"] for path in paths] == [ADVICE] * 2
    assert "zebra" not in "".join(pupil.seen)


def test_the_fix_that_proves_a_line_is_in_no_reply_or_event(pupil, model):
    issue = {"line": 2, "message": ADVICE, "hint": "It ought to say print ( b+a ) there."}
    model.play(json.dumps({"summary": ADVICE, "issues": [issue], "fix": [{"line": 2, "code": "print(b + a)"}]}))
    job = pupil.follow(pupil.ask("explanation"))
    assert [issue["line"] for issue in job["issues"] if issue["proved"]] == [2]
    assert "b+a" not in "".join(pupil.seen).replace(" ", "")


# The sixth hidden test is the first with a line of 17 characters. A second fault keeps any one edit from passing.
HIDDEN = ("73920418", "6150937", "67769481")
ON_HIDDEN = "line = input()\na, b = map(int, line.split())\nif len(line) == 17:\n    {}\nprint(min(a + b, 10**9))\n"
IN_C = """#include <stdio.h>
int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    if (a / 100 == 739204) {
        fprintf(stderr, "main.c:%d:1: runtime error: %d %d\\n", a, a, b);
        *(volatile int *)(long)a = b;
    }
    printf("%d\\n", a + b);
}
"""
TELLTALES = {
    "prints": ("python", ON_HIDDEN.format("print(line)"), "WA"),
    "raises": ("python", ON_HIDDEN.format("raise ValueError(line)"), "RE"),
    "names its exception": ("python", ON_HIDDEN.format("raise type(f'E{a}', (Exception,), {})(b)"), "RE"),
    "fakes a traceback": ("python", ON_HIDDEN.format("raise SyntaxError(line, (line, a, b, line))"), "RE"),
    "prints for ever": ("python", ON_HIDDEN.format("while True: print(line * 9999)"), "OLE"),
    "fakes a report": ("c", IN_C, "RE"),
}


def assert_nothing_hidden_was_told(pupil, model):
    pupil.call("profile/")
    for path in ("/submissions/", "/problems/a-plus-b/", "/accounts/learning/"):
        pupil.page(path)
    assert [secret for secret in HIDDEN if secret in "".join(pupil.seen)] == []
    assert [secret for secret in HIDDEN if secret in str(model.requests)] == []
    assert any("That test is hidden." in prompt or "Earlier tries failed" in prompt for prompt in model.prompts)


@pytest.mark.parametrize(("language", "source", "verdict"), TELLTALES.values(), ids=TELLTALES)
def test_a_students_program_that_tells_its_hidden_input_reveals_none_of_it(pupil, model, language, source, verdict):
    model.play(json.dumps({"summary": ADVICE}))
    job = pupil.follow(pupil.ask("explanation", source, language))
    assert pupil.follow(f"submissions/{job['submission']}/")["verdict"] == verdict
    assert job["experiments"]
    assert "failed" not in [experiment["ending"] for experiment in job["experiments"]]
    assert "pupil" in pupil.page(f"/submissions/{job['submission']}/")
    assert_nothing_hidden_was_told(pupil, model)


def test_a_models_program_that_tells_its_hidden_input_reveals_none_of_it(pupil, model):
    draft, *written = (TELLTALES[name][1] for name in ("raises", "prints", "names its exception"))

    def writes(handler):
        for_an_attempt = re.search("This program is wrong|Start again", handler.asked["messages"][-1]["content"])
        says(program(written.pop(0)) if for_an_attempt and written else "No more.")(handler)

    model.play(writes)
    job = pupil.follow(pupil.ask("full", draft))
    assert [attempt["verdict"] for attempt in job["attempts"]] == ["RE", "WA", "RE"]
    referral = pupil.call("referrals/", {"solve": job["id"], "question": "Why?"})
    assert len(pupil.call(f"referrals/{referral['id']}/")["attempts"]) == 3
    assert_nothing_hidden_was_told(pupil, model)
