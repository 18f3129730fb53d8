import json

import pytest

from aiassist.chat.tools import judge_code
from aiassist.models import Turn
from judge.models import Run, Submission, Trial
from judge.queue.lease import Lease
from tests.courses.building import judged, make_contest, make_course, start
from tests.model_server import ENDING, call, calls, gathers, streams

LINE = "print(zebra + finch)"
CODE = f"zebra, finch = map(int, input().split())\n{LINE}"
ANSWER = f"Add the two numbers together.\n\n```python\n{CODE}\n```\n\nThat is all there is to it."
PROSE = "Add the two numbers together.\n\nThat is all there is to it."


def test_code_is_shown_where_nothing_forbids_it(chat, problem):
    chat.attach("sum")
    turn = chat.ask(ANSWER)
    assert (turn["text"], turn["filtered"]) == (ANSWER, False)


def test_with_open_homework_nothing_that_is_saved_or_shown_holds_code(chat, problem, set_homework, ran, monkeypatch):
    set_homework()
    saved, save = [], Lease.save
    monkeypatch.setattr(Lease, "save", lambda lease, **fields: (saved.append(str(fields)), save(lease, **fields)))
    smuggled = [call("search_problems", {"query": CODE}), call(LINE, {LINE: LINE}), call("my_code", {"problem": LINE})]
    smuggled.append(call("judge_code", {"source": CODE, "input": LINE, "on": "input"}))
    turn = chat.ask(gathers(calls(*smuggled), answer=streams(*ANSWER.splitlines(keepends=True), *ENDING)))
    assert (turn["text"], turn["filtered"], len(turn["calls"])) == (PROSE, True, 4)
    assert "finch" not in "".join(chat.seen + saved)


@pytest.mark.parametrize("way", ["attached", "slug", "title", "fetched", "earlier", "program"])
def test_a_problem_below_full_solutions_turns_the_filter_on(chat, make_problem, way):
    make_problem("two-sum", title="Pairs of Birds", help_level="explain")
    chat.attach(*["two-sum"] * (way in ("attached", "earlier")))
    if way == "earlier":
        chat.ask("Think about it.")
        chat.attach()
    fetching = [calls(call("search_problems", {"query": "two-sum"}))] * (way == "fetched")
    question = {"slug": "Solve TWO-SUM.", "title": "请解pairs of birds吧"}.get(way, "Solve it")
    source = "# Pairs of Birds" * (way == "program")
    assert chat.ask(gathers(*fetching, answer=ANSWER), question=question, source=source)["text"] == PROSE


def test_a_pasted_statement_brings_its_rule_to_a_second_account(chat, teacher, make_problem):
    story = "A ferry carries $n \\le 10^5$ **lorries** over the river, and sinks under more than $w$ tonnes. "
    story += "Find the fewest crossings that take every lorry over in the order of the queue."
    usual = "The first line holds the number of cases, and each further line holds one case."
    work = make_contest(make_course(teacher), "homework", make_problem("task", statement=f"{story}\n\n{usual}"))
    copied = story.replace("$n \\le 10^5$ **lorries**", "n≤105 lorries").replace("$", "")
    assert chat.ask(ANSWER, question=f"Count the sheep. {usual}")["text"] == ANSWER
    assert chat.ask(ANSWER, question=copied)["text"] == PROSE
    work.help_level = "none"
    work.save()
    assert "turned AI help off" in chat.start(stdin=copied, status=403)["detail"]


@pytest.mark.parametrize("level", ["full", "explain"])
def test_an_answer_that_may_tell_the_algorithm_is_withheld_once_only_hints_are_allowed(
    chat, course, make_problem, level
):
    problem = make_problem(help_level=level)
    chat.attach("sum")
    told = [chat.ask("Zebras show the way.")]
    chat.attach()
    told.append(chat.ask("Once more: zebras show the way."))
    make_contest(course, "homework", problem)
    assert ["only explained verdicts and hints" in chat.read(it)["withheld"] for it in told] == [True, True]
    chat.attach("sum")
    assert chat.ask("Here is a hint.")["text"] == "Here is a hint."
    assert "ebras" not in chat.model.prompts[-1]


def test_an_answer_of_code_alone_fails_clearly(chat, set_homework):
    set_homework()
    turn = chat.ask(CODE)
    assert (turn["text"], turn["error"][:35]) == ("", "The model answered with code alone,")


def test_old_turns_follow_work_that_is_set_later(chat, problem, set_homework, ran):
    chat.attach("sum")
    old = chat.ask(gathers(calls(call("judge_code", {"source": CODE})), answer=ANSWER))
    assert old["calls"][0]["arguments"] == {"source": CODE}
    set_homework()
    assert chat.read(old)["text"] == PROSE
    assert "finch" not in json.dumps(chat.call("get", f"{chat.path}turns/"))
    assert not Trial.objects.exists()
    chat.ask("Think again.")
    assert "finch" not in chat.model.prompts[-1]
    for change in ({"help_level": "none"}, {"help_level": "full", "published": False}):
        type(problem).objects.filter(pk=problem.pk).update(**change)
        shown = chat.read(old)
        assert (bool(shown["withheld"]), shown["text"], shown["calls"], shown["question"]) == (True, "", [], "Help me")


@pytest.mark.parametrize("kind", ["homework", "exam"])
def test_the_rule_is_checked_again_while_a_turn_runs(chat, student, course, problem, monkeypatch, kind):
    from aiassist.chat import answering

    def set_work_first(*given, ask=answering.ask_in_step, **options):
        start(student, make_contest(course, kind, problem))
        return ask(*given, **options)

    monkeypatch.setattr(answering, "ask_in_step", set_work_first)
    chat.model.play(ANSWER)
    chat.start()
    chat.work()
    turn = Turn.objects.get()
    assert (turn.text, "while you sit" in turn.error) == ((PROSE, False) if kind == "homework" else ("", True))


def test_there_is_no_chat_while_sitting(chat, student, course, problem):
    turn = chat.ask("Hello there.")
    start(student, make_contest(course, "exam", problem))
    for path in (
        "conversations/",
        chat.path,
        f"{chat.path}turns/",
        f"turns/{turn['id']}/",
        f"turns/{turn['id']}/events/",
    ):
        assert "while you sit" in chat.call("get", path, status=403)["detail"]
    chat.start(status=403)


def test_a_problem_with_no_help_cannot_be_attached_read_or_judged(chat, student, make_problem, ran):
    own = judged(student, make_problem(help_level="none", statement="zebrafinch"), "WA", source="zebrafinch")
    chat.attach("sum", status=403)
    judging = [call("judge_code", it) for it in ({"problem": "sum"}, {"submission": own.pk})]
    turn = chat.use(*judging, call("my_code"), call("search_problems", {"query": "sum"}))
    assert [it["status"] for it in turn["calls"]] == ["failed", "failed", "failed", "done"]
    assert (ran, chat.met("zebrafinch")) == ([], False)


def test_with_open_homework_only_the_askers_program_runs_on_samples_or_their_own_input(
    chat, problem, set_homework, ran
):
    set_homework()
    chat.attach("sum")
    orders = [{"source": CODE}, {"on": "all_tests"}, {"on": "input", "input": "7 8"}, {"on": "input", "input": "1 2"}]
    orders += [{}, {"on": "input"}, {"on": "input", "input": "11 22"}]
    turn = chat.use(*(call("judge_code", it) for it in orders), question="And on 11 22?", source="pass", stdin="5 6")
    assert [it["status"] for it in turn["calls"]] == ["failed"] * 4 + ["done"] * 3
    assert [(it.source, getattr(it, "stdin", None) or it.purpose) for it in ran] == [
        ("pass", "samples"),
        ("pass", "5 6\n"),
        ("pass", "11 22\n"),
    ]
    assert "printed" not in "".join(chat.seen)


def test_hidden_tests_are_rationed_even_across_deleted_conversations(chat, problem, ran, monkeypatch, settings):
    settings.OJ_RATE_LIMITS = True
    monkeypatch.setattr(judge_code, "HIDDEN_RUNS_PER_DAY", 2)
    orders = [call("judge_code", {"problem": "sum", "on": "all_tests", "source": f"print({n})"}) for n in range(3)]
    assert [it["status"] for it in chat.use(*orders)["calls"]] == ["done", "done", "failed"]
    chat.call("delete", chat.path, status=204)
    chat.path = f"conversations/{chat.call('post', 'conversations/', status=201)['id']}/"
    assert "a day" in chat.use(orders[0])["calls"][0]["result"]


def test_a_program_that_meets_a_fault_of_the_judge_leaves_no_row(chat, languages_on_offer, monkeypatch):
    monkeypatch.setattr("judge.queue.events.wait_until_done", lambda job, _: setattr(job, "verdict", "SE") or True)
    turn = chat.use(call("judge_code", {"source": CODE, "on": "input"}))
    assert (turn["calls"][0]["result"], Run.objects.exists()) == ("The judge or the problem has a fault.", False)


def test_the_real_judge_runs_a_models_program_and_nothing_is_left_of_it(judge_worker, chat, problem):
    chat.attach("sum")
    spy = "a, b = map(int, input().split())\nprint(3 if a == 1 else a)"
    orders = [{"source": spy}, {"source": spy, "on": "all_tests"}, {"source": CODE, "on": "input", "input": "400 56"}]
    turn = chat.use(*(call("judge_code", it) for it in orders))
    assert [it["result"].lower() for it in turn["calls"]] == [
        "the verdict on the samples is accepted.",
        "the verdict on all tests is wrong answer.",
        "the program ended normally.",
    ]
    assert "\n456\n" in chat.model.prompts[-1]
    assert not chat.met("70001")
    assert not any(model.objects.exists() for model in (Submission, Trial, Run))
