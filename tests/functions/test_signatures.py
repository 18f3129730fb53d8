import io
import re

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from judge import actions
from judge.offering import languages_of, starter_of
from problems.models import Problem
from problems.packages.signature import parse_signature
from problems.soundness import faults_of, faults_of_test

TYPES = st.recursive(
    st.sampled_from(["int", "float", "bool", "str", "Any"]),
    lambda inner: (
        st.builds(
            str.format, st.sampled_from(["List[{}]", "tuple[{}, ...]", "tuple[{}, {}]", "dict[int, {}]"]), inner, inner
        )
        | inner.map("Optional[{}]".format)
    ),
    max_leaves=3,
).filter(lambda text: text.count("[") < 8)


@given(TYPES, TYPES)
def test_a_signature_reads_the_same_once_written_out(first, second):
    signature = parse_signature(f"def f(self, a: {first},\n b) -> {second}:")
    assert parse_signature(str(signature)) == signature


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("int f(int a)", "This is not a signature"),
        ("f(): import os; x", "This is not a signature"),
        ("f(a\0)", "This is not a signature"),
        ("f(a: set[int])", "The type set[int] is not known"),
        ("f(a=1)", "no defaults"),
        ("f(a, a)", "two parameters called a"),
        ("f(a) -> None", "must return a value"),
        ("f(a: dict[float, int])", "keys of a dict"),
        ("f(a: " + "list[" * 9 + "int" + "]" * 9 + ")", "nested 8 deep"),
        ("f(a: " + "-" * 1900 + "1)", "not"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_signature_is_told_why(text, said):
    with pytest.raises(ValueError, match=re.escape(said)):
        parse_signature(text)


@pytest.mark.parametrize(
    ("arguments", "answer", "said"),
    [
        ("[1]", "1", "one line of JSON for each argument (a, b). There is 1 line."),
        ("[1, 2.0]\n1", "1", "The argument a[1] should be int, but is 2.0."),
        (f"[{2**63}]\n1", "1", "does not fit in 64 bits"),
        ("[1]\n'a'", "1", "JSON writes strings in double quotes"),
        ('[1]\n"\\ud800"', "1", "surrogate"),
        ('[1]\n{"a": 1, "a": 2}', "1", "same key twice"),
        ("[1]\nNaN", "1", "finite"),
        ("[1]\n" + "[" * 70 + "]" * 70, "1", "nested more than 64 deep"),
        ("[1]\n1", "null", "The answer should be int, but is null."),
    ],
    ids=lambda value: value[:20],
)
def test_a_test_must_fit_the_signature(arguments, answer, said):
    problem = Problem(signature="f(a: list[int], b) -> int")
    (fault,) = faults_of_test(problem, "one", io.BytesIO(arguments.encode()), io.BytesIO(answer.encode()))
    assert said in fault


def test_a_test_may_be_saved_as_windows_does():
    arguments, answer = io.BytesIO("[1]\r\n\r\n 2 ".encode("utf-16")), io.BytesIO(b"\xef\xbb\xbf1")
    assert not faults_of_test(Problem(signature="f(a: list[int], b) -> int"), "one", arguments, answer)


def test_stored_tests_are_held_against_the_signature(make_problem):
    problem = make_problem(samples=[("1\n", "2\n")], hidden=[("x\n", "2\n")], signature="f(a: int) -> int")
    (fault,) = faults_of(problem, list(problem.tests.all()), [])
    assert fault.startswith("Test 1: The argument a is not one JSON value")


@pytest.mark.parametrize(
    ("fields", "ids"),
    [
        ({"languages": ["python", "go"]}, "python pypy go"),
        ({"signature": "f(a: int) -> int"}, "python pypy cpp java javascript"),
        ({"signature": "f(a) -> int", "languages": ["cpp", "javascript"]}, "javascript"),
    ],
)
def test_a_problem_offers_the_languages_that_it_can_judge(languages_on_offer, fields, ids):
    assert [language.id for language in languages_of(Problem(**fields))] == ids.split()


def test_the_teachers_starter_comes_before_a_generated_one():
    problem = Problem(signature="f(new: int) -> str", frames={"python": {"starter": "mine"}})
    assert (starter_of(problem, "pypy"), starter_of(problem, "go")) == ("mine", "")
    assert "string f(long long new_) {" in starter_of(problem, "cpp")


def test_another_language_and_bad_arguments_are_refused(languages_on_offer, make_problem, student):
    problem = make_problem(signature="f(a: int) -> int")
    for action in (actions.submit, actions.try_samples, actions.experiment):
        with pytest.raises(ValidationError, match=r"cannot be solved in Go\. Use one of: python, pypy, cpp"):
            action(student, problem, "go", "x")
    with pytest.raises(ValidationError, match="The argument a should be int"):
        actions.run(student, "python", "x", "true", problem)
    assert actions.run(student, "python", "x", "1", problem).stdin == "1\n"
