"""Explanations and prompts follow the kind of problem."""

import pytest

from aiassist import prompting, rules
from aiassist.case import Case
from aiassist.extraction import extract_program
from aiassist.llm.replies import Reply
from judge.engine.verdicts import Verdict
from judge.reports import Report, TestReport
from problems.models import Problem


def explained(problem, verdict, **shown):
    report = Report(1, 1, [TestReport(1, verdict, "", sample=True, visible=True, **shown)])
    return rules.diagnose(Case(problem, "python", "", Verdict(verdict), "", (), 1, report))


@pytest.mark.parametrize("fields", [{"comparison": "checker"}, {"signature": "f(a: int) -> list[int]"}])
def test_where_many_answers_are_right_the_output_is_not_compared_with_one(fields):
    (issue,) = explained(Problem(**fields), "WA", expected="1 2", output="2 1", note="It is too long.").issues
    assert issue.message == "It is too long."


def test_the_limit_that_is_named_is_the_one_that_held():
    problem = Problem(time_factors={"python": 3}, groups=[{"name": "g", "points": 1, "time_limit_ms": 500}])
    assert "3,000 ms" in explained(problem, "TLE").summary
    assert "1,500 ms" in explained(problem, "TLE", group="g").summary
    assert "Flush" in explained(Problem(comparison="interactor"), "TLE").issues[0].hint


def test_a_model_is_given_the_starter_but_not_the_hidden_code(make_problem):
    frame = {"starter": "def add(a, b): ...", "before": "SECRET = 1", "after": "print(SECRET)"}
    prompt = prompting.messages_for("program", make_problem(frames={"python": frame}), "python")[1]["content"]
    assert frame["starter"] in prompt
    assert "SECRET" not in prompt


def test_of_a_reply_to_a_function_problem_the_definition_is_taken_and_not_the_example():
    function = "def add(a, b):\n    return a + b\n"
    reply = Reply(f"```python\n{function}```\nUse it so:\n```python\nprint(add(int(input()), 2))\n```")
    assert extract_program(reply, "python", function="add") == function
