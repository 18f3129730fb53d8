import gzip
import json

import pytest

from judge.engine.code import Code
from judge.engine.functions.recording import with_recorded_tests
from judge.engine.marking import marking
from judge.engine.referees import open_referee
from judge.rulebook import item_of, rules_of
from problems.models import Problem
from problems.packages.finding import find_packages
from problems.packages.schema import Report
from problems.packages.tree import PackageError
from problems.saving import prepare

PROMPT = '''def twice(x):
    return 2 * x


def drain_all(items):
    """Add up *all* the items, doubled.
    >>> drain_all([1, 2])
    6
    >>> drain_all([5])
    11
    """
'''
TASK = {
    "task_id": "Mine/1",
    "prompt": PROMPT,
    "canonical_solution": "    return sum(twice(items.pop()) for _ in items[:])\n",
    "buggy_solution": "    return sum(items)\n",
    "test": "import random\ndef check(candidate):\n    n = random.randrange(10**9)\n    assert candidate([n]) == 2 * n",
    "entry_point": "drain_all",
}


@pytest.fixture
def record(tmp_path, image_sandboxes):
    def run(body=None, *claims):
        task = TASK
        if body:
            test = "def check(f):\n" + "".join(f"    {claim}\n" for claim in claims)
            task = TASK | {"prompt": "def drain_all(x):\n", "canonical_solution": f"    {body}", "test": test}
        (path := tmp_path / "tasks.jsonl.gz").write_bytes(gzip.compress(json.dumps(task).encode()))
        report = Report()
        (package,) = (found.read(report) for found in find_packages(path))
        return with_recorded_tests(package, image_sandboxes, report), report

    return run


@pytest.fixture
def verdict_of(image_sandboxes):
    def run(package, source):
        report = Report()
        rows = prepare(package, "task", report)
        assert not report.errors
        rules, items = rules_of(Problem(**rows.fields), rows.programs), list(map(item_of, rows.tests))
        with (
            open_referee(image_sandboxes, rules) as referee,
            marking(image_sandboxes, Code("python", source), rules, referee, items) as marks,
        ):
            assert list(marks.outcomes)
            return marks.tally.verdict

    return run


def texts(package):
    return [(case.is_sample, case.input.text(1000), case.answer.text(1000)) for case in package.tests]


def test_a_task_becomes_a_function_problem(record, verdict_of):
    package, report = record()
    assert (report.errors, package.title) == ([], "Drain all")
    assert package.statement.markdown.startswith("Add up \\*all\\* the items, doubled.\n\n```text\n>>> drain_all")
    assert package.judging.signature == "drain_all(items: list[int]) -> int"
    sample, hidden = texts(package)  # the docstring's second example is wrong
    assert (sample, hidden[0]) == ((True, "[1, 2]\n", "6\n"), False)
    assert texts(record()[0]) == [sample, hidden]
    assert [verdict_of(package, program.source) for program in package.programs] == ["AC", "WA"]
    assert verdict_of(package, "def drain_all(items): return twice(sum(items))") == "AC"


@pytest.mark.parametrize(
    ("body", "claims", "signature", "tolerance"),
    [
        ("return x / 3", ["assert f(3) == 1", "assert abs(f(1.5) - 0.5) < 1e-9"], "(x: float) -> float", 1e-6),
        ("return type(x) is int", ["assert f(3)", "assert not f(1.5)"], "(x: Any) -> bool", None),
        ("return x or None", ["assert f(()) is None", "assert f((1,)) == (1,)"], "(x: tuple[int, ...]) -> ", None),
        ("return 2**x", ["assert f(70) == 2**70"], "(x: int) -> Any", None),
    ],
)
def test_the_types_come_from_the_calls(record, body, claims, signature, tolerance):
    judging = record(body, *claims)[0].judging
    assert signature in judging.signature
    assert (judging.comparison, judging.absolute_tolerance) == ("tokens", tolerance)


def test_tests_that_tell_a_whole_float_from_an_int_allow_only_python(record):
    assert record("return type(x) is int", "assert f(3) and not f(3.0)")[0].judging.languages == ["python"]


def test_test_code_that_accepts_several_results_becomes_a_checker(record, verdict_of):
    package, _ = record("return x // 2, 2", "for n in (6, 12):", "    a, b = f(n)", "    assert a * b == n")
    assert verdict_of(package, "def drain_all(x): return 3, x // 3") == "AC"
    assert verdict_of(package, "def drain_all(x): return 2, 3") == "WA"


@pytest.mark.parametrize(
    ("body", "claim", "said"),
    [
        ("return 1", "assert f(1) == 2", "The test code fails with canonical.py"),
        ("return 1", "assert f({1: 1, 'a': 1}) == 1", "keys of a dict"),
        ("return {1}", "assert f(1) == {1}", "cannot hold the set"),
        ("return 1 // x", "assert f(0)", "raises ZeroDivisionError"),
        ("x.sort()", "f([2, 1])", "nothing to compare"),
        ("return 1", "assert f(1) == f(2)", "compares one call with another"),
        ("return type(x) is tuple", "assert f((1,)) and not f([2])", "other results"),
    ],
)
def test_what_cannot_be_judged_faithfully_is_refused_by_name(record, body, claim, said):
    (error,) = record(body, claim)[1].errors
    assert said in error


def test_a_json_array_is_told_to_be_lines(tmp_path):
    (path := tmp_path / "tasks.json").write_text(json.dumps([TASK], indent=2))
    with pytest.raises(PackageError, match="Save it as JSON lines"):
        next(find_packages(path)).read(Report())


def test_a_bad_line_is_named_and_the_others_are_read(tmp_path):
    lines = [TASK, TASK, {"task_id": 2}, TASK | {"task_id": 3, "prompt": "int f() {"}, TASK | {"task_id": "Mine/4"}]
    (path := tmp_path / "tasks.jsonl").write_text("\r\n\r\n".join(map(json.dumps, lines)), encoding="utf-16")
    results = []
    for found in find_packages(path):
        try:
            results.append(found.read(Report()).credit)
        except PackageError as error:
            results.append(error.args[0])
    wanted = ["Mine/1", "line 3: an earlier line", "line 5: prompt: Field required", "is not Python", "Mine/4"]
    assert all(part in result for part, result in zip(wanted, results, strict=True)), results
