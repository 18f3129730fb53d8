"""Groups must give the format's own score, whichever tests fail. Its rules are run directly here."""

import posixpath
from itertools import product
from statistics import fmean

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from judge.engine.scoring import Tally
from judge.engine.verdicts import Outcome, Verdict
from problems.packages.icpc.reader import read_package
from problems.packages.icpc.sidecar import Sidecar
from problems.packages.rules import faults_of_groups
from problems.packages.schema import Report
from problems.packages.tree import File, Tree

LEGACY, LATER = "type: scoring", "type: scoring\nproblem_format_version: 2025-09"
SCORED = "type: scoring\nvalidation: custom score"
TESTS = ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"]
OLYMPIAD = {
    "": {"on_reject": "continue", "grader_flags": "ignore_sample"},
    "secret": {"grader_flags": "first_error accept_if_any_accepted"},
    "secret/a": {"on_reject": "break", "grader_flags": "min", "accept_score": 30},
    "secret/b": {"on_reject": "break", "grader_flags": "min", "accept_score": 70},
}


def read(metadata, folders, tests=TESTS):
    texts = {"problem.yaml": metadata, ".timelimit": "1", "statement/problem.md": "x"}
    texts |= {f"data/{name}.{suffix}": "" for name in tests for suffix in ("in", "ans")}
    texts |= {posixpath.join("data", folder, "testdata.yaml"): yaml.dump(own) for folder, own in folders.items()}
    texts |= {"output_validators/v.py": "x"} if "custom" in metadata else {}
    report = Report()
    tree = Tree({path: File.of(path, text.encode()) for path, text in texts.items()})
    return read_package(tree, Sidecar(), report), report


def groups_of(package):
    return [(group.name, group.points, group.rule, list(group.needs)) for group in package.judging.groups]


def assert_scores_as(package, expected):
    groups, tests = package.judging.groups, package.tests
    assert set(faults_of_groups(groups, [(it.group, it.is_sample) for it in tests])) <= {"No group gives any points."}
    for results in product([True, False], repeat=len(tests)):
        tally = Tally(groups, [(test.group, test.weight) for test in tests])
        for index, passed in enumerate(results):
            tally.add(index, Outcome(Verdict.AC if passed else Verdict.WA, 0, 0))
        passing = {test.name for test, passed in zip(tests, results, strict=True) if passed}
        assert tally.score == pytest.approx(expected(passing), abs=1e-5)


def grade(folder, rules, folders, tests, passing):
    """The legacy default grader: whether the folder is accepted, and its score."""
    rules = rules | folders.get(folder, {})
    flags, depth, results = rules["grader_flags"].split(), len(folder.split("/")) if folder else 0, []
    for child in sorted({"/".join(name.split("/")[: depth + 1]) for name in tests if name.startswith(folder)}):
        if child in tests:
            results.append((child in passing, rules["accept_score"] * (child in passing)))
        else:
            results.append(grade(child, rules, folders, tests, passing))
        if not results[-1][0] and rules["on_reject"] == "break":
            break
    accepted, scores = zip(*(results[-1:] if "ignore_sample" in flags and not folder else results), strict=True)
    reducer = next((it for name, it in {"min": min, "max": max, "avg": fmean}.items() if name in flags), sum)
    is_accepted = "always_accept" in flags or (any if "accept_if_any_accepted" in flags else all)(accepted)
    return is_accepted, reducer(scores)


grader_flags = st.tuples(
    st.sampled_from(["", "", "min", "max", "avg"]),
    st.sampled_from(["", "always_accept", "accept_if_any_accepted"]),
    st.sampled_from(["", "ignore_sample"]),
).map(" ".join)
grader_rules = st.fixed_dictionaries(
    {},
    optional={
        "on_reject": st.sampled_from(["continue", "break"]),
        "grader_flags": grader_flags,
        "accept_score": st.sampled_from([0, 3, 10]),
    },
)
some_tests = st.sets(st.sampled_from([*TESTS, "sample/2", "secret/1", "secret/b/c/1"]), max_size=5)


@settings(max_examples=300)
@example(
    {"": {"grader_flags": "min always_accept", "accept_score": 0}, "sample": {"accept_score": 3}},
    {"sample/1", "sample/2"},
)
@given(st.fixed_dictionaries(dict.fromkeys([*OLYMPIAD, "sample", "secret/b/c"], grader_rules)), some_tests)
def test_a_legacy_package_scores_as_its_grader_or_is_refused(folders, tests):
    tests = tests | {"secret/a/1"}
    package, report = read(LEGACY, folders, tests)

    def expected(passing):
        defaults = {"on_reject": "break", "grader_flags": "", "accept_score": 1}
        is_accepted, score = grade("", defaults, folders, tests, passing)
        return score * is_accepted

    if report.errors:
        assert "cannot be judged" in report.errors[0]
    else:
        assert_scores_as(package, expected)


def aggregation_rules(*earlier):
    return st.fixed_dictionaries(
        {
            "max_score": st.integers(0, 50),
            "score_aggregation": st.sampled_from(["sum", "min", "pass-fail"]),
            "require_pass": st.lists(st.sampled_from(["sample", *earlier]), unique=True),
        }
    )


@given(aggregation_rules(), aggregation_rules(), aggregation_rules("secret/a"))
def test_a_2025_package_scores_as_the_format_says_or_is_refused(secret, first, second):
    folders = {"secret": secret, "secret/a": first, "secret/b": second}
    package, report = read(LATER, folders)

    def expected(passing):
        passed, scores = {"sample": "sample/1" in passing}, []
        for folder, rules in (("secret/a", first), ("secret/b", second)):
            is_run = all(passed[name] for name in rules["require_pass"] + secret["require_pass"])
            results = [is_run and name in passing for name in TESTS if name.startswith(folder)]
            passed[folder] = all(results)
            scores.append(rules["max_score"] * (fmean if rules["score_aggregation"] == "sum" else all)(results))
        whole = secret["max_score"] * (passed["secret/a"] and passed["secret/b"])
        return {"sum": sum(scores), "min": min(scores), "pass-fail": whole}[secret["score_aggregation"]]

    if report.errors:
        assert secret["score_aggregation"] == "min"
    else:
        assert_scores_as(package, expected)


@pytest.mark.parametrize(
    ("metadata", "folders", "groups"),
    [
        (LEGACY, OLYMPIAD, [("a", 30, "min", []), ("b", 70, "min", [])]),
        (f"{LEGACY}\nproblem_format_version: 2023-07-draft", OLYMPIAD, [("a", 30, "min", []), ("b", 70, "min", [])]),
        (LEGACY, {}, [("secret", 5, "min", [])]),
        (
            LEGACY,
            OLYMPIAD | {"": {}, "sample": {"accept_score": 0}},
            [("sample", 0, "min", []), ("a", 30, "min", ["sample"]), ("b", 70, "min", ["sample", "a"])],
        ),
        (
            SCORED,
            OLYMPIAD | {f"secret/{name}": {"grader_flags": "avg always_accept", "range": "0 40"} for name in "ab"},
            [("a", 40, "sum", []), ("b", 40, "sum", [])],
        ),
        (LATER, {}, [("secret", 100, "sum", [])]),
        (
            LATER,
            {"secret/a": {"max_score": 1}, "secret/b": {"max_score": 9, "require_pass": "secret/a"}},
            [("a", 1, "min", []), ("b", 9, "min", ["a"])],
        ),
    ],
)
def test_the_usual_settings_become_groups(metadata, folders, groups):
    package, report = read(metadata, folders)
    assert (groups_of(package), report.errors) == (groups, [])


@pytest.mark.parametrize(
    ("metadata", "folders", "message"),
    [
        (f"{LEGACY}\ngrading: {{objective: min}}", OLYMPIAD, "objective"),
        (LEGACY, {"secret": {"reject_score": -1}}, "reject_score"),
        (LEGACY, {"secret": {"accept_score": "many"}}, "accept_score must be a number"),
        (LEGACY, {"secret": {"grader_flags": "median"}}, "unknown flag 'median'"),
        (SCORED, OLYMPIAD, "unbounded scores"),
        (SCORED, OLYMPIAD | {"secret/a": {"range": "0 9"}}, "the most that one test gives"),
        (SCORED, OLYMPIAD | {"": OLYMPIAD[""] | {"range": "0 100"}}, "add up to more"),
        (LATER, {"secret": {"max_score": "unbounded"}}, "unbounded scores"),
        (LATER, {"secret/a": {"max_score": 1}}, "data/secret/b/1: lies outside the groups"),
        (LATER, {"secret": {"require_pass": "secret/b"}}, "no earlier group"),
        (LATER, {"secret/a": {"max_score": 1, "accept_score": 1}}, "legacy format"),
    ],
)
def test_scoring_that_groups_cannot_match_is_refused_by_name(metadata, folders, message):
    assert message in read(metadata, folders)[1].errors[0]
