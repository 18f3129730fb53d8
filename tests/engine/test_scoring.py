import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.engine.scoring import Tally
from judge.engine.verdicts import Outcome, Verdict
from problems.packages.rules import Group, faults_of_groups


def outcome(verdict, **said):
    return Outcome(Verdict(verdict), 1, 1, **said)


AC, WA, TLE = map(outcome, ["AC", "WA", "TLE"])


def tally(groups, *tests, skipping=False):
    """Each test is its group, its outcome and perhaps its weight."""
    result = Tally(groups, [(name, *(weight or [1])) for name, _, *weight in tests])
    result.ran = []
    for index, test in enumerate(tests):
        if not skipping or result.matters(index):
            result.add(index, test[1])
            result.ran.append(index)
    return result


def test_without_groups_it_is_all_or_nothing():
    passed = tally([], ("", AC), ("", outcome("AC", fraction=0.5)))
    assert (passed.verdict, passed.score, passed.max_score, passed.groups) == ("AC", 100, 100, [])
    failed = tally([], ("", AC), ("", TLE), ("", WA), skipping=True)
    assert (failed.verdict, failed.score, failed.ran) == ("TLE", 0, [0, 1])


@pytest.mark.parametrize(("rule", "score", "verdict"), [("min", 0, "WA"), ("sum", 30, "WA"), ("max", 40, "AC")])
def test_a_group_reduces_its_tests(rule, score, verdict):
    result = tally([Group("g", 40, rule)], ("g", WA, 1), ("g", AC, 3))
    assert (result.score, result.max_score, result.verdict) == (score, 40, verdict)


def test_a_checkers_points_are_measured_against_what_the_test_can_give():
    groups = [Group("least", 30), Group("added", 40, "sum")]
    tests = [("least", 12), ("least", 29), ("added", 5), ("added", 1000)]
    result = tally(groups, *((name, outcome("AC", points=points)) for name, points in tests))
    assert [group.score for group in result.groups] == [12, 25]
    assert result.verdict == "AC"


def test_a_failure_skips_the_rest_of_its_group_and_all_that_needs_it():
    groups = [Group("a", 10), Group("b", 20, needs=["a"]), Group("c", 30, needs=["b"]), Group("d", 40)]
    result = tally(groups, ("a", TLE), ("a", AC), ("b", AC), ("c", AC), ("d", AC), skipping=True)
    assert result.ran == [0, 4]
    assert [(group.score, group.verdict) for group in result.groups] == [(0, "TLE"), (0, None), (0, None), (40, "AC")]
    assert (result.verdict, result.score) == ("TLE", 40)


def test_a_failed_sample_outside_the_groups_costs_nothing():
    result = tally([Group("g", 100)], ("", WA), ("g", AC), skipping=True)
    assert (result.verdict, result.score) == ("AC", 100)


@st.composite
def judged_problems(draw):
    groups = []
    for number in range(draw(st.integers(1, 4))):
        needs = draw(st.lists(st.sampled_from([group.name for group in groups]), unique=True)) if groups else []
        points = draw(st.sampled_from([0.1, 1, 100 / 3, 25] + [0] * bool(number)))
        groups.append(Group(f"g{number}", points, draw(st.sampled_from(["min", "sum", "max"])), needs))
    names = [group.name for group in groups]
    outcomes = st.sampled_from([AC, AC, WA, TLE, outcome("AC", fraction=0), outcome("WA", fraction=0.5)])
    members = draw(st.permutations(names + draw(st.lists(st.sampled_from(names), max_size=8))))
    return groups, [(name, draw(outcomes), draw(st.sampled_from([0, 1, 1, 7]))) for name in members]


@given(judged_problems())
def test_skipping_never_changes_a_score_or_a_verdict(problem):
    groups, tests = problem
    assert not list(faults_of_groups(groups, [(name, False) for name, *_ in tests]))
    whole, quick = tally(groups, *tests), tally(groups, *tests, skipping=True)
    assert [group.score for group in quick.groups] == [group.score for group in whole.groups]
    assert (quick.score, quick.verdict) == (whole.score, whole.verdict)
    assert 0 <= whole.score <= whole.max_score


@given(judged_problems(), st.data())
def test_passing_one_more_test_never_lowers_the_score_and_passing_all_gives_it_all(problem, data):
    groups, tests = problem
    mended = [(name, AC, weight) for name, _, weight in tests]
    count = data.draw(st.integers(0, len(tests)))
    assert tally(groups, *mended[:count], *tests[count:]).score >= tally(groups, *tests).score
    assert tally(groups, *mended).score == tally(groups, *mended).max_score


@pytest.mark.parametrize(
    ("groups", "tests", "fault"),
    [
        ([Group("a", 1), Group("a", 1)], ["a"], "two groups called a"),
        ([Group("a", 1), Group("b", 1)], ["a"], "b has no tests"),
        ([Group("a", 1, needs=["a"])], ["a"], "needs a, which is not a group before it"),
        ([], ["a"], "group a, which does not exist"),
        ([Group("a", 1)], ["a", ""], "every hidden test must be in one"),
        ([Group("a", 0)], ["a"], "No group gives any points"),
    ],
)
def test_unsound_groups_are_named(groups, tests, fault):
    (found,) = faults_of_groups(groups, [("", True), *((name, False) for name in tests)])
    assert fault in found
