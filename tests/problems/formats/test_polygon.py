import pytest

from problems.packages import sources
from problems.packages.rules import Group

XML = """<problem short-name="twice">
<names><name language="russian" value="Вдвое"/><name language="english" value="Twice"/>
</names><judging {judging}><testset name="tests"><time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
<test-count>3</test-count><input-path-pattern>{pattern}</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern><tests>{tests}</tests><groups>{groups}</groups></testset></judging>
<assets><checker type="{checker}"><source path="files/check.cpp" type="cpp.g++17"/></checker>{assets}
<validators><validator><source path="files/check.cpp" type="cpp.g++17"/></validator></validators><solutions>
<solution tag="time-limit-exceeded-or-accepted"><source path="solutions/a.py" type="python.pypy3-64"/></solution>
<solution tag="accepted"><source path="solutions/a.py" type="python.2"/></solution>
<solution tag="main"><source path="solutions/a.py" type="python.3"/></solution></solutions></assets></problem>"""
PARTS = {"judging": "", "pattern": "tests/%02d", "groups": "", "assets": "", "checker": "testlib"}
SECTIONS = "statement-sections/english/"


def polygon(tests='<test sample="true"/><test/><test method="generated"/>', **parts):
    return {
        "problem.xml": XML.format(tests=tests, **PARTS | parts),
        **{f"tests/0{n}{suffix}": f"{n}{suffix}\n" for n in (1, 2, 3) for suffix in ("", ".a")},
        "files/check.cpp": '#include "testlib.h"\n',
        "files/testlib.h": "//",
        "solutions/a.py": "pass",
        SECTIONS + "legend.tex": r"Print <<\t{YES}>> if $a << b$, \bf{or} not.",
        SECTIONS + "input.tex": "One $n$.",
    }


def test_a_package_is_imported_with_its_checker_validator_and_labelled_solutions(write, import_one):
    problem = import_one(write(polygon())).problem
    assert (problem.title, problem.time_limit_ms, problem.memory_limit_mb, problem.groups) == ("Twice", 1500, 256, [])
    assert problem.statement == "Print «`YES`» if $a << b$, **or** not.\n\n## Input\n\nOne $n$.\n"
    assert [test.is_sample for test in problem.tests.all()] == [True, False, False]
    checker, validator, *solutions = problem.programs.all()
    assert (checker.protocol, list(checker.files), validator.protocol) == ("testlib", ["testlib.h"], "testlib")
    assert [(it.language, it.expected_verdict) for it in solutions] == [("python", "AC"), ("pypy", "TLE AC")]


@pytest.mark.parametrize("name", ["twice-{}$linux.zip", "twice-{}$linux (1).zip", "twice-{}$linux"])
def test_a_later_revision_updates_the_problem(write, import_one, name):
    first, second = (import_one(write(polygon(), name.format(revision))) for revision in (7, 8))
    assert (first.problem.slug, second.problem) == ("twice", first.problem)


def test_groups_keep_points_policies_and_dependencies(read):
    tests = '<test group="b" points="60"/><test group="a" points="10"/><test group="a" points="30"/>'
    groups = """<group name="a" points-policy="each-test"/><group name="b" points="60.0" points-policy="complete-group">
    <dependencies><dependency group="a"/></dependencies></group>"""
    package = read(polygon(tests, groups=groups)).package
    assert package.judging.groups == [Group("a", 40, "sum", []), Group("b", 60, "min", ["a"])]
    assert [(test.group, test.weight) for test in package.tests] == [("b", 1), ("a", 10), ("a", 30)]
    assert package.tests[1].validator_args == "--testset tests --group a"


def test_groups_without_points_are_only_told_to_the_validator(read):
    package = read(polygon('<test group="a"/>' * 3)).package
    assert (package.judging.groups, package.tests[0].group) == ([], "")
    assert package.tests[0].validator_args.endswith("--group a")


def test_an_interactive_problem_shows_its_conversation(read):
    files = polygon(assets='<interactor><source path="files/check.cpp" type="cpp.g++17"/></interactor>')
    result = read(
        files | {SECTIONS + "example.01": "5\n\n9\n", SECTIONS + "example.01.a": "\n? 1\n", "tests/03.a": None}
    )
    assert (result.errors, result.package.judging.comparison) == ("", "interactor")
    assert "read   5\nwrite  ? 1\nread   9" in result.package.statement.markdown


def test_an_older_package_has_its_statement_in_one_file(read):
    whole = (
        "\\begin{problem}{T}{in}{out}{1 s}{1 MB}\nText\n\\InputFile\nOne\n\\Examples\n\\begin{example}x\\end{example}"
    )
    files = {path: text for path, text in polygon().items() if SECTIONS not in path}
    statement = read(files | {"statements/english/problem.tex": whole + "\\end{problem}"}).package.statement
    assert statement.markdown == "Text\n\n## Input\n\nOne\n"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (polygon() | {"tests/03": None}, "tests/03: not in the package, and problem.xml has no command"),
        (polygon('<test cmd="gen 1"/>' * 3) | {"tests/03": None}, "test 3 needs the generator gen"),
        (polygon('<test cmd="gen &quot;"/>' * 3) | {"tests/03": None}, "command of test 3 cannot be read"),
        (polygon(judging='input-file="input.txt"'), "file input"),
        (polygon(judging='run-count="2"'), "multi-pass"),
        (polygon(checker="ejudge"), "ejudge"),
        (polygon(pattern="../%02d"), "not in the package"),
        (polygon(pattern="%999999999d"), "must be a pattern"),
        (polygon("<test/>"), "test-count is 3"),
        (polygon() | {"files/testlib.h": None}, "testlib.h"),
        (polygon() | {"problem.xml": '<!DOCTYPE p [<!ENTITY a "b">]><problem/>'}, "entities"),
    ],
)
def test_what_cannot_be_judged_is_refused_by_name(read, files, cause):
    assert cause in read(files).errors


def test_without_a_sandbox_a_missing_answer_is_not_taken_for_an_empty_one(write, import_one):
    assert "takes a sandbox" in import_one(write(polygon() | {"tests/03.a": None})).errors[0]


@pytest.mark.parametrize(
    ("codes", "protocol"), [(["0xAC", "42"], "icpc"), (["0"], "testlib"), (["42", "0"], "testlib")]
)
def test_domjudges_edition_of_testlib_speaks_the_icpc_protocol(read, codes, protocol):
    header = "".join(f"#   define OK_EXIT_CODE {code}\n" for code in codes)
    checker, validator, *_ = read(polygon() | {"files/testlib.h": header}).package.programs
    assert (checker.protocol, validator.protocol) == (protocol, "testlib")


def test_domjudges_edition_of_testlib_is_refused_where_a_checker_follows_the_interactor(read):
    files = polygon(assets='<interactor><source path="files/check.cpp" type="cpp.g++17"/></interactor>')
    assert "DOMjudge's edition" in read(files | {"files/testlib.h": "#define OK_EXIT_CODE 42"}).errors


def test_an_answer_in_another_encoding_is_left_to_a_checker(write, import_one):
    assert "tests/03.a: not UTF-8" in " ".join(import_one(write(polygon() | {"tests/03.a": b"caf\xe9\n"})).notes)


def test_headers_that_many_programs_share_cannot_multiply_the_work(monkeypatch, read):
    monkeypatch.setattr(sources, "MAX_PROGRAM_BYTES", 100)
    files = {"files/check.cpp": '#include "a.h"\n#include "b.h"\n', "files/a.h": " " * 60, "files/b.h": " " * 60}
    assert "files/check.cpp: its headers and modules" in read(polygon() | files).errors
