import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from problems.packages.rules import Group

STATEMENT = "## 题目描述\n\n求 $a_1$。\n\n## 样例\n\n```input1\n1\n```\n\n```output1\n2\n```\n"
CASES = "[{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]"


def hydro(config="time: 2s\nmemory: 64MB", stems="123", **changes):
    tests = {f"testdata/{stem}.{side}": f"{side}{stem}\n" for stem in stems for side in ("in", "out")}
    files = {"problem.yaml": "title:\t翻倍\npid: P7\ntag: [贪心]", "problem_zh.md": STATEMENT, **tests}
    return files | {"testdata/config.yaml": config} | changes


def test_a_problem_is_imported_with_its_samples_moved_out_of_the_statement(write, import_one):
    problem = import_one(write(hydro(), "12")).problem
    assert (problem.slug, problem.title, problem.time_limit_ms, problem.memory_limit_mb) == ("12", "翻倍", 2000, 64)
    assert (problem.comparison, problem.statement) == ("lines", "## 题目描述\n\n求 $a_1$。\n")
    assert [(it.is_sample, it.group, it.weight) for it in problem.tests.all()] == [
        (True, "", 1),
        *((False, "1", weight) for weight in (33, 33, 34)),
    ]


def test_a_numbered_folder_in_a_zip_is_named_by_its_pid(read):
    assert read({f"1/{path}": content for path, content in hydro().items()}).name == "P7"


def test_an_icpc_package_with_a_markdown_file_is_not_taken_for_hydro(write_package, read):
    assert read(write_package({"problem.md": "Text"})).package.title == "Sum"


def test_testdata_alone_keeps_its_settings(read):
    assert read({"config.yaml": "time: 3s", "1.in": "", "1.out": ""}).package.judging.time_limit_ms == 3000


def test_file_names_make_subtasks(read):
    assert read(hydro("", ["a1-1", "a1-2", "a2_1"])).package.judging.groups == [
        Group("1", 50, needs=[]),
        Group("2", 50, needs=[]),
    ]


def test_subtasks_keep_scores_rules_limits_and_dependencies(read):
    config = f"""time: 2s
time_limit_rate: {{py.py3: 3, pas: 2}}
langs: [cc.cc14o2, py.py3]
subtasks:
- {{id: 1, score: 30, if: [2], cases: {CASES}}}
- {{id: 2, type: max, time: 500ms, cases: {CASES}}}
"""
    judging = read(hydro(config)).package.judging
    assert judging.groups == [Group("2", 70, "max", [], 500), Group("1", 30, "min", ["2"])]
    assert (judging.time_factors, judging.languages) == ({"python": 3}, ["cpp", "python"])


def test_cases_that_are_added_up_may_have_limits_of_their_own(read):
    judging = read(hydro("cases: " + CASES.replace("1.out", "1.out, time: 3s, score: 80"))).package.judging
    assert (judging.time_limit_ms, [(it.points, it.time_limit_ms) for it in judging.groups]) == (
        3000,
        [(80, None), (20, 1000)],
    )


@pytest.mark.parametrize(("kind", "protocol"), [("kattis", "icpc"), ("hustoj", "hustoj"), ("qduoj", "qingdaou")])
def test_a_checker_keeps_its_protocol(read, kind, protocol):
    package = read(hydro(f"checker_type: {kind}\nchecker: c.cc") | {"testdata/c.cc": "int main() {}"}).package
    assert (package.judging.comparison, package.programs[0].protocol) == ("checker", protocol)


def test_testlib_is_taken_from_beside_the_packages_but_not_from_outside(write, read):
    files = hydro("checker_type: testlib\nchecker: c.cc") | {"testdata/c.cc": "#include <testlib.h>\n"}
    top = write({f"p/{path}": content for path, content in files.items()} | {"testlib.h": "//"}, "set")
    checker = read(top).package.programs[0]
    assert (checker.source, list(checker.files)) == ('#include "testlib.h"\n', ["testlib.h"])
    assert {test.checker_args for test in read(top).package.tests} == {"--shares"}
    assert "put it at the top" in read(top / "p").errors


def test_a_stock_checker_becomes_a_comparison(read):
    judging = read(hydro("checker_type: testlib\nchecker: rcmp4")).package.judging
    assert (judging.comparison, judging.relative_tolerance) == ("tokens", 1e-4)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("type: objective", "objective"),
        ("type: submit_answer", "submit-answer"),
        ("type: communication", "communication"),
        ("filename: sum", "file input"),
        ("multi_pass: 2", "multi-pass"),
        ("user_extra_files: [compile.sh]", "grader"),
        ("checker_type: lemon\nchecker: c.cc", "lemon"),
        ("tiem: 2s", "tiem"),
        ("time: 1.5", "with a unit"),
        ("cases: [{input: ../../1.in, output: 1.out}]", "is not in the package"),
        (f"subtasks: [{{cases: {CASES.replace('1.out', '1.out, time: 3s')}}}]", "different limits"),
        (f"subtasks: [{{id: 1, if: [1], cases: {CASES}}}]", "need each other"),
    ],
)
def test_what_cannot_be_judged_is_refused_by_name(read, config, cause):
    assert cause in read(hydro(config)).errors


def test_only_additional_files_become_public(read, png):
    text = '<img src="file://a.png" align="right"> @[pdf](file://s.pdf) [x](file://testdata/1.out) `![](file://b)`'
    files = {"problem_zh.md": text, "additional_file/a.png": png, "additional_file/s.pdf": "%", "additional_file/c": ""}
    statement = read(hydro() | files).package.statement
    assert statement.markdown.startswith('<img src="a.png" alt=""> [Open the PDF](s.pdf) x `![](file://b)`')
    assert list(statement.attachments) == ["a.png", "s.pdf", "c"]


@settings(derandomize=True, deadline=None, max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 130))
def test_any_number_of_cases_shares_100_points_and_each_counts(read, count):
    package = read(hydro("", map(str, range(count)))).package
    assert package.judging.groups[0].points == pytest.approx(100)
    assert all(test.weight > 0 for test in package.tests)


def test_only_a_statement_that_is_not_utf8_is_refused_as_such(read):
    scraped = "It\N{REPLACEMENT CHARACTER}s 一\n"
    for content in (scraped.encode(), scraped.encode("utf-16")):
        assert read(hydro(**{"problem_zh.md": content})).package.statement.markdown == scraped
    assert (
        "problem_zh.md: has characters that are not UTF-8"
        in read(hydro(**{"problem_zh.md": "求和".encode("gbk")})).errors
    )


@pytest.mark.parametrize(("encoding", "expected"), [("gbk", ["The title has"]), ("utf-8", [])])
def test_a_title_in_another_encoding_is_named(write, import_one, encoding, expected):
    files = {"problem.yaml": "title: 翻倍\n".encode(encoding), "testdata/2.out": "是" * 400_000 + "\n"}
    notes = import_one(write(hydro(**files))).notes
    assert len(notes) == len(expected)
    assert all(map(str.startswith, notes, expected))


def test_what_hydro_itself_accepts_is_not_refused(read):
    found = read(hydro("num_processes: 2\nsubType: single", "", **{"testdata/a1.txt": "1", "testdata/a1.ans": "2"}))
    assert (found.errors, found.data[1:]) == ("", [("1\n", "2\n")])


def test_a_zip_that_is_named_by_a_number_keeps_it(write, read_all):
    assert read_all(write(hydro(**{"problem.yaml": "title: A"})), "1001.zip")[0].name == "1001"
