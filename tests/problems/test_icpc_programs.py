import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems.packages.finding import find_packages
from problems.packages.icpc.default_validator import first_difference
from problems.packages.schema import Report, TimeRule

LATER = {"problem.yaml": "problem_format_version: 2025-09"}
CUSTOM = {"problem.yaml": "validation: custom"}
MAIN = "int main() {}"


@pytest.fixture
def read(write_package):
    def run(changes):
        report = Report()
        return next(find_packages(write_package(changes))).read(report), report

    return run


def test_programs_are_kept_and_those_that_cannot_run_are_named(read):
    kept = ["submissions/accepted/a.py", "submissions/tle/b/B.java", "input_validators/v.py", "generators/g.py"]
    skipped = ["submissions/accepted/k.kt", "submissions/old/m.c", "input_validators/a.ctd", "input_validators/b.viva"]
    package, report = read(dict.fromkeys(kept + skipped, "x") | {"submissions/accepted/old.py": "print 1"})
    assert [(it.role, it.name, it.language, it.expected_verdict) for it in package.programs] == [
        ("solution", "accepted/a.py", "pypy", "AC"),
        ("solution", "tle/b", "java", "TLE"),
        ("validator", "v.py", "python", "AC"),
        ("generator", "g.py", "python", "AC"),
    ]
    assert (len(report.notes), report.errors) == (5, [])


def test_a_package_can_keep_its_python_solutions_on_cpython(read):
    package, _ = read({"assay.yaml": "python: python", "submissions/accepted/a.py": "x"})
    assert package.programs[0].language == "python"


@pytest.mark.parametrize(
    ("folder", "source", "rules", "expected"),
    [
        ("partially_accepted", "x", "", "PARTIAL"),
        ("runtime_error", "x", "", "RE MLE"),
        ("brute_force", "x", "", "TLE RE MLE"),
        ("rejected", "x", "rej*/{a,b}.c: {permitted: [AC, WA]}", "WA"),
        ("other", "// @EXPECTED_RESULTS@: CORRECT, TIMELIMIT", "", "AC TLE"),
        ("other", "x", "other: {permitted: [AC, WA]}", "AC WA"),
        ("other", "x", "other/a.c: {permitted: [AC, TLE], secret/big: {required: [TLE]}}", "TLE"),
        ("accepted", "x", "accepted: {permitted: [WA]}", "WA"),
        ("accepted", "x", "accepted: {authors: A}\na.c: {permitted: [WA]}", "AC"),
    ],
)
def test_a_solution_expects_what_its_folder_comment_or_rules_say(read, folder, source, rules, expected):
    package, _ = read({f"submissions/{folder}/a.c": source, "submissions/submissions.yaml": rules})
    assert package.programs[0].expected_verdict == expected


@pytest.mark.parametrize(
    ("yaml", "rule"),
    [
        ("", TimeRule(5)),
        ("limits: {time_multiplier: 7}", TimeRule(7)),
        ("problem_format_version: 2025-09", TimeRule(2)),
        ("limits: {time_multipliers: {ac_to_time_limit: 3}, time_resolution: 0.5}", TimeRule(3, 500)),
    ],
)
def test_a_missing_time_limit_is_left_to_the_formats_rule(read, yaml, rule):
    package, report = read({"problem.yaml": yaml, ".timelimit": None, "submissions/accepted/a.c": "x"})
    assert (package.judging.time_limit_ms, package.time_rule, report.errors) == (0, rule, [])


def test_a_validator_brings_its_other_sources_and_headers_from_anywhere_in_the_package(read):
    files = {
        "output_validators/v/check.cpp": f'#include "../../lib/a.h"\n#include "part.cpp"\n#include "/etc/x"\n{MAIN}',
        "output_validators/v/part.cpp": "int part;",
        "output_validators/v/more.cpp": "int more;",
        "output_validators/v/README": "x",
        "lib/a.h": '#include "deep/b.h"',
        "lib/deep/b.h": '#include "../a.h"',
    }
    [checker] = read(CUSTOM | files)[0].programs
    assert checker.source.startswith('#include "a.h"\n#include "part.cpp.inc"\n#include "/etc/x"\n')
    assert {path: file.text(99) for path, file in checker.files.items()} == {
        "a.h": '#include "b.h"\n',
        "b.h": '#include "a.h"\n',
        "part.cpp.inc": "int part;\n",
        "more.cpp": "int more;\n",
    }


@pytest.mark.parametrize(
    ("files", "language", "others"),
    [
        ({"__main__.py": "import lib", "lib.py": "x"}, "python", ["lib.py"]),
        ({"v.cc": MAIN, "build": "#!/bin/sh\nset -e\ng++ -O2 -std=c++20 *.cc -o run"}, "cpp", []),
        ({"v.c": MAIN, "t.c": MAIN, "build": "cc -o v v.c -lm", "run": 'exec "$(dirname "$0")/v" "$@"'}, "c", []),
        ({"v.py": "x", "run": '#!/bin/sh\npython3 $(dirname $0)/v.py "$@"'}, "python", []),
        ({"run": "#!/usr/bin/env python3\nimport lib", "lib.py": "x"}, "python", ["lib.py"]),
    ],
)
def test_a_folder_is_one_program_also_behind_plain_scripts(read, files, language, others):
    [checker] = read(LATER | {f"output_validator/{name}": text for name, text in files.items()})[0].programs
    assert (checker.role, checker.language, list(checker.files)) == ("checker", language, others)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"v/v.c": MAIN, "v/build": "cc -DSTRICT v.c -o run"}, "script does more"),
        ({"v/v.c": MAIN, "v/build": "cc v.c -o v", "v/run": './v "$2" "$1"'}, "script does more"),
        ({"v/v.py": "x", "v/run": 'python3 v.py "$@"\nexit 42'}, "script does more"),
        ({"a.py": "x", "b.py": "x"}, "several output validators"),
        ({"v.py": "print 1"}, "Python 2"),
        ({"v.hs": "x"}, "not in a language"),
    ],
)
def test_a_validator_that_would_not_run_as_its_author_meant_is_refused(read, files, message):
    _, report = read(CUSTOM | {f"output_validators/{name}": text for name, text in files.items()})
    assert message in report.errors[0]


def test_arguments_come_from_the_nearest_settings(read):
    files = {f"data/secret/{name}.{suffix}": "" for name in ("g/1", "g/2", "h/1") for suffix in ("in", "ans")} | {
        "output_validator/v.py": "x",
        "input_validators/a.py": "x",
        "input_validators/b.py": "x",
        "data/secret/test_group.yaml": "output_validator_args: [Top, a b]\ninput_validator_args: [N=1]",
        "data/secret/g/test_group.yaml": "output_validator_args: []\ninput_validator_args: {a: [N=2], b: [M=2]}",
        "data/secret/g/2.yaml": "output_validator_args: [own]",
    }
    package, report = read(LATER | files)
    assert [(test.checker_args, test.validator_args) for test in package.tests] == [
        ("Top 'a b'", "N=1"),
        ("", "N=2"),
        ("own", "N=2"),
        ("Top 'a b'", "N=1"),
    ]
    assert report.notes == ["input_validators/b.py: takes other arguments than a.py. Skipped."]


def test_default_flags_that_all_tests_share_set_the_comparison(read):
    package, _ = read({"data/testdata.yaml": "output_validator_flags: float_absolute_tolerance 0.5"})
    assert (package.judging.comparison, package.judging.absolute_tolerance) == ("tokens", 0.5)


def test_default_flags_that_differ_go_to_a_checker(read):
    files = {"data/sample/1.in": "", "data/sample/1.ans": "", "problem.yaml": "validator_flags: case_sensitive"}
    package, _ = read(files | {"data/secret/testdata.yaml": "output_validator_flags: float_tolerance 1"})
    assert [test.checker_args for test in package.tests] == ["case_sensitive", "case_sensitive float_tolerance 1"]
    assert (package.judging.comparison, package.programs[0].role) == ("checker", "checker")


@pytest.mark.parametrize(
    ("output", "answer", "flags", "is_right"),
    [
        (b" YES\n\n1", b"yes 1\n", "", True),
        (b"YES", b"yes", "case_sensitive", False),
        (b"1  2\n", b"1 2\n", "space_change_sensitive", False),
        (b"1.0", b"1", "", False),
        (b"1", b"1 2", "float_tolerance 9", False),
        (b"1.09e2", b"100", "float_relative_tolerance 0.1", True),
        (b"109", b"100", "float_absolute_tolerance 0.1", False),
        (b"0.05", b"0", "float_relative_tolerance 0.1", False),
        (b"0.05", b"0", "float_tolerance 0.1", True),
        (b"nan", b"0", "float_tolerance 0.1", False),
    ],
)
def test_that_checker_follows_the_formats_rules(output, answer, flags, is_right):
    assert (not first_difference(output, answer, flags.split())) == is_right


@given(st.binary(max_size=8), st.binary(max_size=8))
def test_without_flags_that_checker_compares_tokens(output, answer):
    assert (not first_difference(output, answer, [])) == (output.lower().split() == answer.lower().split())
