import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiassist.chat import briefing, waiting
from aiassist.chat.gathering import LAST_REQUEST
from aiassist.models import DailyShare, Document, Explanation, Plan, Solve, Trace, Turn
from aiassist.study.records import records_of
from judge.queue.lease import LeaseLost
from judge.queue.queues import AI
from tests.courses.building import judged
from tests.model_server import call, gathers, sends


@pytest.fixture
def note(db):
    return Document.objects.create(
        title="Prefix sums", body="Running totals answer a range at once.", topics=["arrays"]
    )


def test_a_turn_gathers_then_answers_without_tools_and_is_accounted_for(chat, student, problem, note):
    own = judged(student, problem, "WA", source="print('mine')")
    turn = chat.use(call("my_code", {"problem": "sum"}), call("retrieve_knowledge", {"query": "running totals"}))
    assert [(it["name"], it["status"], it["result"]) for it in turn["calls"]] == [
        ("my_code", "done", f"Read your submission {own.pk}."),
        ("retrieve_knowledge", "done", "Readings found: 1."),
    ]
    assert (turn["text_html"], [it["document"] for it in turn["citations"]]) == (
        "<p>That is what I found.</p>\n",
        [note.pk],
    )
    last = chat.model.requests[-1]
    assert ("tools" in last, [it["role"] for it in last["messages"]]) == (False, ["system", "user"])
    assert "1| print('mine')" in chat.model.prompts[-1]
    assert (DailyShare.objects.get().requests, chat.call("get", chat.path)["title"]) == (3, "Help me")
    assert "chat" in records_of(student, student)[problem.pk].help


@pytest.mark.parametrize("refusal", [None, sends({"error": "tools param requires --jinja flag"}, 500)])
def test_a_model_that_cannot_call_tools_still_gets_the_context(chat, problem, note, refusal):
    chat.attach("sum")
    turn = chat.ask(
        gathers(refusal or "I ramble. " * 200, answer="Use totals [1]."), question="What are running totals?"
    )
    assert "[1] Prefix sums" in chat.model.prompts[-1]
    assert "Print $a + b$." in chat.model.prompts[-1]
    assert (turn["text"], len(turn["citations"]), bool(turn["notice"])) == ("Use totals [1].", 1, bool(refusal))


def test_a_broken_tool_is_reported_as_failed_to_both(chat, monkeypatch):
    monkeypatch.setattr("aiassist.chat.tools.retrieve_knowledge.search", lambda *_, **__: 1 / 0)
    turn = chat.use(call("retrieve_knowledge", {"query": "sums"}))
    assert (turn["calls"][0]["status"], turn["notice"]) == ("failed", briefing.NO_LIBRARY)
    assert all("The tool failed." in prompt for prompt in chat.model.prompts[1:])


def test_the_largest_turn_fits_a_small_context(chat, student, make_problem):
    long = " ".join(f"Word{n}" for n in range(8000))
    own = [judged(student, make_problem(slug, statement=long), "AC", source=long) for slug in "abc"]
    chat.attach(*"abc")
    for _ in range(2):
        chat.ask(long[:6000], question=long[:8000], mode="write_up")
    chat.use(*(call("my_code", {"submission": it.pk}) for it in own), question=long[:8000], source=long[:60_000])
    assert max(map(len, chat.model.prompts)) < 36_000
    assert [it["role"] for it in chat.model.requests[0]["messages"]] == ["system", "user", "assistant", "user"]


@given(st.lists(st.integers(0, 3000), max_size=12))
def test_shared_room_is_kept_to_and_texts_that_fit_stay_whole(sizes):
    fitted = briefing.shared(texts := ["x" * size for size in sizes], 4000)
    assert sum(map(len, fitted)) <= 4000 + 20 * len(sizes)
    assert sum(sizes) > 4000 or fitted == texts


def test_one_turn_runs_at_a_time_and_a_stopped_one_writes_no_more(chat):
    turn = chat.start()
    chat.start(status=429)
    lease = AI.kinds[-1].claim(0)
    lease.save(text="So far.", calls=[{"name": "my_code", "arguments": {}, "status": "running", "result": ""}])
    stopped = chat.call("post", f"turns/{turn['id']}/stop/")
    assert [stopped["status"], stopped["stopped"], stopped["text"], stopped["calls"][0]["status"]] == [
        *("done", True, "So far.", "failed")
    ]
    with pytest.raises(LeaseLost):
        lease.save(text="More.")
    chat.start()


def test_questions_are_rationed(chat, settings):
    settings.OJ_RATE_LIMITS = True
    for _ in range(10):
        Turn.objects.filter(pk=chat.start()["id"]).update(status="done")
    assert "10 turns a minute" in chat.start(status=429)["detail"]


@pytest.mark.parametrize(("cap", "most", "rounds"), [("REQUESTS", 1, 0), ("REQUESTS", 2, 1), ("TOKENS", 100, 0)])
def test_the_last_of_a_share_is_kept_for_the_answer(chat, settings, cap, most, rounds):
    settings.OJ_RATE_LIMITS = True
    setattr(settings, f"OJ_LLM_USER_DAILY_{cap}", most)
    turn = chat.use(call("my_record"))
    assert (turn["text"], len(turn["calls"]), turn["notice"]) == ("That is what I found.", rounds, LAST_REQUEST)
    assert "used your share" in chat.start(status=429)["detail"]


def test_a_search_outlives_a_needless_condition_and_counts_as_no_help(chat, problem):
    problem.tags.create(topic="binary search")
    chat.use(call("search_problems", {"query": "binary search", "difficulty": "hard"}))
    assert (chat.met("/problems/sum/"), problem.turns.exists()) == (True, False)


def test_deleting_erases_all_text_and_the_trace(chat):
    turn = chat.use(call("search_problems", {"query": "zebra"}), question="zebra", source="zebra", stdin="zebra")
    chat.call("delete", chat.path, status=204)
    chat.call("get", f"turns/{turn['id']}/", status=404)
    assert ("zebra" in str(list(Turn.objects.values())), Trace.objects.exists()) == (False, False)


def test_bad_requests_are_refused_and_save_nothing(chat, make_problem, settings):
    for fields in [{"question": it} for it in (" ", "a\0", "\ud800", "x" * 9000, [])] + [{"language": "cobol"}]:
        chat.start(**fields, status=400)
    for mode in ("diagnose", "write_up", "solve", "other"):
        chat.start(mode=mode, status=400)
    chat.attach(*(make_problem(slug).slug for slug in "abcd"), status=400)
    for body in ({"title": "x" * 121}, {"title": "\0"}, {"problems": [""]}, {"problems": "a"}, {"problems": [None]}):
        chat.call("patch", chat.path, body, 400)
    settings.OJ_LLM_SERVERS = []
    chat.start(status=503)
    assert not Turn.objects.exists()


def test_a_diagnosis_waits_for_its_explanation_in_no_slot_and_never_gets_its_fix(chat, student, problem):
    turn = chat.start("", mode="diagnose", submission=judged(student, problem, "CE", message="Bad syntax").pk)
    waiting.go_on()
    assert [it[1].model for it in AI.waiting()] == [Explanation]
    Explanation.objects.update(status="done", summary="A bracket is missing.", mended_source="zebrafinch")
    chat.read(turn)
    chat.model.play("Close the bracket.\n\n```\nprint(3)\n```")
    chat.work()
    assert (chat.read(turn)["text"], len(chat.model.requests)) == ("Close the bracket.", 1)
    assert (chat.met("A bracket is missing."), chat.met("zebrafinch")) == (True, False)


def test_solving_is_the_existing_loop_under_its_policy(chat, problem, languages_on_offer, set_homework):
    chat.attach("sum")
    turn = chat.start("", mode="solve")
    assert [it[1].model for it in AI.waiting()] == [Solve]
    Solve.objects.update(status="done", solved=True, source="print(zebra)", text="It was accepted.")
    waiting.go_on()
    chat.work()
    assert chat.read(turn)["text"] == "It was accepted.\n\n```python\nprint(zebra)\n```"
    chat.call("post", f"turns/{chat.start(mode='solve')['id']}/stop/")
    assert not AI.waiting()
    set_homework()
    assert chat.read(turn)["text"] == "It was accepted."
    chat.start(mode="solve", status=403)


@pytest.mark.parametrize("sensible", [True, False])
def test_a_model_orders_and_explains_a_plan_but_invents_nothing(chat, make_problem, sensible):
    for slug in "ab":
        make_problem(slug).tags.create(topic="binary search")
    steps = [{"key": f"problem:{slug}", "why": f"Try {slug} now.\nprint(a + b)"} for slug in ("invented", "b", "a")]
    advice = json.dumps({"summary": "Halve things.", "steps": [*steps, {"key": []}, 3]}) if sensible else "No idea."
    turn = chat.ask(gathers(answer=advice), question="A plan for binary search, please", mode="plan")
    items = Plan.objects.get(pk=turn["plan"]).items.values_list("problem__slug", "model_reason")
    assert list(items) == ([("b", "Try b now."), ("a", "Try a now.")] if sensible else [("a", ""), ("b", "")])
    assert ("The site ordered" in turn["notice"]) != sensible


def test_a_failure_that_met_both_the_tools_and_the_answer_is_told_once(chat):
    turn = chat.ask(sends({"error": {"message": "No."}}, 401))
    assert ("refused the site's key" in turn["error"], turn["notice"]) == (True, "")
