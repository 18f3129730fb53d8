import io
import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.engine.code import ProblemFault
from judge.engine.compare import Rule
from judge.engine.plan import Allowance
from judge.engine.rules import Rules

NEAR = {"absolute_tolerance": 0.1}


def rules(type_, **rule):
    return Rules(Allowance(1, 1, 1), Rule(**rule), signature=f"f() -> {type_}")


def difference(type_, answer, output, **rule):
    return rules(type_, **rule).first_difference(io.BytesIO(answer.encode()), io.BytesIO(output.encode()))


@pytest.mark.parametrize(
    ("type_", "answer", "output", "rule"),
    [
        ("int", "3", "3.0", {}),
        ("float", "2", "2.05", NEAR),
        ("float", "1e21", "1000000000000000000000", {}),
        ("Any", '{"a": [2.0], "b": null}', '{"b": null, "a": [2]}', {}),
        ("str", '"\\u00e9a"', '"éA"', {"case_sensitive": False}),
        ("list[list[int]]", "[[1, 2], [3]]", "[[3], [1, 2]]", {"mode": "any_order"}),
        ("list[list[int]]", "[[1, 2], [3]]", "[[3], [2, 1]]", {"mode": "any_order_deep"}),
        ("dict[str, list[int]]", '{"a": [1, 2]}', '{"a": [2, 1]}', {"mode": "any_order_deep"}),
        ("list[list[float]]", "[[1, 5], [1.01, 2]]", "[[1, 2], [1.01, 5]]", {"mode": "any_order", **NEAR}),
    ],
)
def test_these_results_are_right(type_, answer, output, rule):
    assert difference(type_, answer, output, **rule) is None


@pytest.mark.parametrize(
    ("type_", "answer", "output", "rule", "note"),
    [
        ("int", "1", "true", {}, "The result should be int, but is true."),
        ("Any", "[1]", "[true]", {}, "The result[0]: expected 1, found true."),
        ("Any", "[1]", "[true]", {"mode": "any_order"}, "lacks the item 1"),
        ("int", "9007199254740993", "9007199254740992", NEAR, "expected 9007199254740993"),
        ("Any", "1", "1.01", NEAR, "expected 1, found 1.01"),
        ("float", "0.3", "0.30000000000000004", {}, "expected 0.3"),
        ("float", "1", "NaN", NEAR, "should be a finite number"),
        ("Any", "1.0", "1" + "0" * 400, NEAR, "expected 1.0"),
        ("dict[str, list[int]]", '{"a": [1, 2]}', '{"a": [1, 3]}', {}, 'The result["a"][1]: expected 2, found 3.'),
        ("dict[str, int]", '{"a": 1}', "{}", {}, 'lacks the key "a"'),
        ("list[int]", "[1, 1, 2]", "[1, 2, 2]", {"mode": "any_order"}, "lacks the item 1"),
        ("list[list[int]]", "[[1, 2]]", "[[2, 1]]", {"mode": "any_order"}, "lacks the item [1, 2]"),
        ("str", '"a"', '"\\ud800"', {}, 'found "\\ud800"'),
        ("int", "1", "", {}, "ended before"),
        ("int", "1", "1\n1", {}, "not one JSON value"),
        ("Any", "1", "[" * 50_000, {}, "nested"),
        ("Any", "1", "1" * 5000, {}, "digits"),
        ("list[int]", "[]", "[" + "1," * 50_000 + "1]", {}, "far longer"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_result_is_told_where_it_differs(type_, answer, output, rule, note):
    assert note in difference(type_, answer, output, **rule)


def test_an_answer_that_does_not_fit_is_the_problems_fault():
    with pytest.raises(ProblemFault):
        difference("int", '"a"', "1")


def test_what_is_no_result_can_be_kept_from_a_checker():
    assert [bool(rules("int").misfit(io.BytesIO(text))) for text in (b"", b"[1]", b"1\n")] == [True, True, False]


POINT = st.lists(st.sampled_from([0.0, 0.07, 0.14, 0.21]), min_size=2, max_size=2)


@given(st.lists(st.tuples(POINT, POINT), max_size=5), st.booleans())
def test_any_order_with_tolerance_agrees_with_trying_every_order(pairs, deep):
    expected, found = [pair[0] for pair in pairs], [pair[1] for pair in pairs]

    def near(a, b):
        return any(all(abs(x - y) < 0.1 for x, y in zip(a, c, strict=True)) for c in ([b, b[::-1]] if deep else [b]))

    possible = any(all(map(near, expected, order)) for order in itertools.permutations(found))
    mode = "any_order_deep" if deep else "any_order"
    assert (not difference("list[list[float]]", json.dumps(expected), json.dumps(found), mode=mode, **NEAR)) == possible
