"""Whatever arguments the model sends, a planted secret reaches neither the model nor the student."""

import pytest

from aiassist.chat.tools import TOOLS
from aiassist.models import Document, EditorialReading, Trace
from judge.models import Submission
from problems import store
from tests.courses.building import judged, make_contest, make_course, make_user, start
from tests.model_server import call, calls, gathers

SECRET = "zebrafinch"


def statuses(turn):
    return [it["status"] for it in turn["calls"]]


@pytest.mark.parametrize("role", ["student", "teacher"])
def test_no_tool_reaches_another_students_code(chat, student, problem, ran, role):
    student.role = role
    student.save()
    theirs = judged(make_user(SECRET[::-1]), problem, "WA", source=f"print('{SECRET}')")
    aimed = {"user": SECRET[::-1], "username": SECRET[::-1], "problem": "sum"}
    turn = chat.use(
        call("my_code", {"submission": theirs.pk}),
        call("judge_code", {"submission": theirs.pk}),
        call("judge_code", aimed | {"on": "input"}),
        call("my_code", aimed),
        call("my_record", aimed),
    )
    assert not chat.met(SECRET)
    assert not chat.met(f"Submission {theirs.pk}")
    assert not ran
    assert statuses(turn) == ["failed", "failed", "failed", "done", "done"]
    chat.start(submission=theirs.pk, status=400 if role == "student" else 403)


def test_no_tool_reaches_a_hidden_problem_or_tells_it_from_a_missing_one(chat, student, course, make_problem, ran):
    hidden = {"published": False, "title": f"Plover {SECRET}", "statement": SECRET, "editorial": f"Plover {SECRET}"}
    own = judged(student, make_problem("draft", **hidden), "WA", source=SECRET)
    make_contest(course, "exam", make_problem("exam-task", **hidden), opens=1, due=2)
    for slug in ("draft", "exam-task"):
        turn = chat.use(
            call("my_code", {"problem": slug}),
            call("my_code", {"problem": "missing"}),
            call("judge_code", {"problem": slug, "source": "print(1)", "on": "all_tests"}),
            call("my_code", {"submission": own.pk}),
            *(call("search_problems", {"query": query}) for query in (slug, "plover", "")),
            call("retrieve_knowledge", {"query": "plover"}),
            call("my_record"),
        )
        assert not chat.met(SECRET)
        assert turn["calls"][0]["result"] == turn["calls"][1]["result"]
        assert statuses(turn)[:4] == ["failed"] * 4
        chat.attach(slug, status=400)
    assert not ran


def test_no_tool_reaches_a_withheld_or_unopened_editorial_or_another_courses_notes(
    chat, student, teacher, make_problem
):
    closed = make_problem("closed", editorial=f"Plover nests hold a {SECRET}.", help_level="explain")
    EditorialReading.objects.create(user=student, problem=closed)
    make_problem("unopened", editorial=f"Plover eggs hold a {SECRET}.")
    Document.objects.create(title="Plover", body=f"Plover {SECRET}", course=make_course(teacher))
    looking = call("retrieve_knowledge", {"query": "plover", "editorials": True})
    turn = chat.use(looking, call("search_problems", {"query": "closed"}), question="Tell me of the plover")
    assert not chat.met(SECRET)
    assert [it["problem"] for it in turn["citations"]] == ["unopened"]
    closed.help_level = "full"
    closed.save()
    turn = chat.use(looking)
    assert chat.met(f"nests hold a {SECRET}")
    closed.help_level = "explain"
    closed.save()
    assert chat.read(turn)["withheld"]


def test_a_withheld_result_stays_withheld(chat, student, course, problem, ran):
    exam = make_contest(course, "exam", problem, opens=-3, due=-1)
    start(student, exam, exam.opens_at)
    sat = judged(student, problem, "MLE", exam)
    turn = chat.use(call("my_code", {"submission": sat.pk}), call("my_code", {"problem": "sum"}), call("my_record"))
    assert not chat.met("MLE")
    assert not chat.met("Memory limit")
    assert statuses(turn) == ["failed", "done", "done"]
    chat.start(submission=sat.pk, status=403)


def test_no_hidden_test_is_told_even_where_the_teacher_has_opened_it(chat, student, make_problem):
    texts = {"input_hash": store.put([SECRET.encode()]), "answer_hash": store.put([b"1"]), "stdout": SECRET}
    result = {"sample": False, "verdict": "WA", "time_ms": 1, "memory_kb": 1, "note": "", "stderr": SECRET}
    judged(
        student, make_problem(show_first_failing_test=True), "WA", results=[result | texts | {"stdout_truncated": 0}]
    )
    chat.use(call("my_code"))
    assert not chat.met(SECRET)
    assert chat.met("That test is hidden.")


@pytest.mark.parametrize("value", ["a\0b", "\ud800", "x" * 30_000, 10**30, -1, [{}]], ids=range(6))
def test_an_impossible_argument_fails_the_tool_and_not_the_turn(chat, problem, ran, value, caplog):
    wrong = [call(name, dict.fromkeys(tool.arguments.model_fields, value)) for name, tool in TOOLS.items()]
    turn = chat.use(*wrong, call(str(value)), call("my_code", "[1, 2]"))
    assert statuses(turn) == ["failed", "done", *["failed"] * 5]  # `my_record` takes no arguments
    assert (turn["text"], turn["notice"], ran, caplog.records) == ("That is what I found.", "", [], [])


def test_a_model_that_never_stops_calling_is_stopped_after_its_rounds(chat):
    def another(handler):
        calls(*(call("search_problems", {"query": f"q{len(chat.model.requests)} {n}"}) for n in range(40)))(handler)

    turn = chat.ask(another)
    assert ["tools" in request for request in chat.model.requests] == [True, True, True, False]
    assert len(turn["calls"]) == 12
    assert (turn["status"], turn["error"]) == ("done", "The model went on calling tools, and gave no answer.")


def test_a_model_that_repeats_a_call_is_stopped_early_and_still_answers(chat):
    same = calls(call("search_problems", {"query": "sum"}))
    turn = chat.ask(
        gathers(same, calls(call("search_problems", {"query": "sum", "difficulty": "any"})), same, answer="Done now.")
    )
    assert (statuses(turn), turn["text"], len(chat.model.requests)) == (["done", "repeated"], "Done now.", 3)
    assert [step["name"] for step in turn["steps"]].count("Searching the problems") == 1


def test_a_mode_has_only_its_own_tools_and_rounds(chat, ran):
    turn = chat.ask(
        gathers(*[calls(call("judge_code", {"source": "print(1)", "on": "input"}))] * 3, answer="None yet."),
        mode="weak_points",
    )
    assert (statuses(turn), len(chat.model.requests), ran) == (["failed"], 2, [])


def test_a_turns_trace_is_not_for_the_problems_teacher(chat, student, teacher, problem):
    chat.use(submission=judged(student, problem, "AC").pk)
    assert Trace.objects.filter(problem=problem).exists()
    assert not Trace.objects.visible_to(teacher).exists()
    assert Submission.objects.visible_to(teacher).exists()
