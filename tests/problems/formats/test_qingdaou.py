import json

import pytest

from problems.packages.rules import Frame, Group

EXPORT = {
    "display_id": "A7",
    "title": "翻倍",
    "description": {"format": "html", "value": "<p>求 $a_1$\0</p>"},
    "hint": {"format": "markdown", "value": "*Easy*"},
    "time_limit": 2000,
    "memory_limit": 128,
    "samples": [{"input": "1", "output": "2"}],
    "test_case_score": None,
    "template": {"Java": {"prepend": "a", "template": "b", "append": "c"}},
    "answers": [{"language": "Python3", "code": "pass"}, {"language": "Python2", "code": "pass"}],
}
SCORES = [{"score": 30, "input_name": "1.in"}, {"score": 70, "input_name": "2.in"}]


def export(answers=True, **changes):
    tests = {f"1/testcase/{n}.{side}": f"{n}\n" for n in (1, 2) for side in ("in", "out")[: 1 + answers]}
    return {"1/problem.json": json.dumps(EXPORT | changes), **tests}


def test_a_problem_is_imported_under_its_display_id(write, import_one):
    problem = import_one(write(export())).problem
    assert (problem.slug, problem.title, problem.time_limit_ms, problem.comparison) == ("A7", "翻倍", 2000, "lines")
    assert problem.statement == "求 $a_1$�\n\n## Hint\n\n*Easy*\n"
    assert (Frame(**problem.frames["java"]), problem.programs.count()) == (Frame("b", "a", "c"), 1)
    assert [(test.is_sample, test.group) for test in problem.tests.all()] == [(True, ""), *[(False, "tests")] * 2]


def test_another_export_to_the_same_path_updates_only_the_same_problem(import_all, write):
    def run(**changes):
        [outcome] = import_all(write(export(**changes)))
        return outcome.created

    assert [run(), run(time_limit=3000), run(display_id="B")] == [True, False, True]


def test_oi_scores_become_weights(read):
    package = read(export(rule_type="OI", test_case_score=SCORES)).package
    assert (package.judging.groups, [test.weight for test in package.tests[1:]]) == (
        [Group("tests", 100, "sum")],
        [30, 70],
    )


def test_a_special_judge_needs_no_answers(read):
    result = read(export(answers=False, spj={"language": "C", "code": "int main() {}"}))
    assert (result.errors, result.package.programs[0].protocol, result.data[1]) == ("", "qingdaou", ("1\n", ""))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (export(answers=False), "testcase/2.in has no answer"),
        (export(rule_type="OI", test_case_score=SCORES[:1]), "testcase/2.in: has no score"),
        (export(test_case_score=[{"score": 1, "input_name": "3.in"}]), "3.in: is listed"),
        (export(time_limit="soon"), "problem.json: time_limit"),
        (export(time_limit=0), "problem.json: the time limit"),
        (export(title="\ud800"), "problem.json: Invalid JSON"),
        (export() | {"1/problem.json": "[" * 100_000}, "problem.json: Invalid JSON"),
    ],
)
def test_a_fault_is_named_with_its_file(read, files, cause):
    assert cause in read(files).errors
