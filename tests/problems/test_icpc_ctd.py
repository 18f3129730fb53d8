import ast
import re
import sys
from contextlib import suppress
from decimal import Decimal
from unittest.mock import patch

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from judge.workbench import open_workbench
from problems.models import Problem
from problems.packages.finding import find_packages
from problems.packages.icpc.ctd import ctd_input, ctd_regex, ctd_values
from problems.packages.icpc.ctd.validator import translated
from problems.packages.icpc.reader import read_package
from problems.packages.icpc.sidecar import read_sidecar
from problems.packages.icpc.writer import write_package as exported
from problems.packages.schema import Report
from problems.packages.tree import File, PackageError, Tree

LIST = "INT(1, 10^5, n) NEWLINE  # how many\nREPI(i, n, SPACE)\n  INT(-9, 9, a[i])\nEND NEWLINE\n"


def source_of(grammar):
    return translated(File.of("v.ctd", grammar.encode())).source


def objection(grammar, data=""):
    scope = {"__name__": "validator"}
    with patch.dict(sys.modules, ctd_input=ctd_input, ctd_regex=ctd_regex, ctd_values=ctd_values):
        exec(source_of(grammar), scope)
    return ctd_input.objection(scope["validate"], data.encode())


@pytest.mark.parametrize(
    ("grammar", "valid", "invalid"),
    [
        (LIST, ["2\n-9 0\n"], ["2\n1  2\n", "2\n1 2", "2\n1 2\n\n", "1\n10\n", "1\n01\n", "1\n-0\n", "1\n+1\n", ""]),
        ("INT(0, 10^200)", ["1" + "0" * 200], ["1" + "0" * 199 + "1", "9" * 9000]),
        ("FLOAT(-0.1, 1e2)", ["-0.1", "100", "1E+2", "5e-999"], ["-0.10000000000000000001", "1.", ".5", "1e999999"]),
        ("FLOAT(0, 99, x, FIXED) SPACE FLOAT(x, 99, y, SCIENTIFIC)", ["2 2e0"], ["2e0 2e0", "2 2", "2 1e0"]),
        ("FLOATP(0, 99, 1, 2)", ["1.5", "1.25e1"], ["1", "1.125", "12.5e0", "0.5e1"]),
        (r'STRING("a\n\101\"\\\q#é")', ['a\nA"\\\\q#é'], ["a"]),
        ('REGEX("a|ab", s) STRING(s) ASSERT(STRLEN(s) == 2 && s < "b")', ["abab"], ["aa", "aba"]),
        (r'REGEX("[]a\-]{2}[[:digit:]]+\..")', ["]\\1.\n"], ["ab1..", "aa1xx"]),
        ('SET(p = "x+") REGEX(p)', ["xx"], ["y"]),
        ("WHILEI(i, !ISEOF, SPACE) INT(i, i) END ASSERT(i == 2)", ["0 1"], ["0", "0 1 ", "0 2"]),
        ("INT(-1, 3, n) REPI(i, n) SET(i = 7) END ASSERT(i == n)", ["0", "3"], ["-1"]),
        ('IF(MATCH("ab")) REGEX(".") ELSE INT(0, 1) END EOF', ["b", "1"], ["c", ""]),
        ("REPI(i, 2) INT(0, 9, x[i]) SPACE INT(0, 9, y[i]) SPACE END ASSERT(UNIQUE(x, y))", ["1 2 1 3 "], ["1 2 1 2 "]),
        ("SET(x[0] = 1) INT(0, 1, i) SET(y[i] = 1) ASSERT(UNIQUE(x, y))", ["0"], ["1"]),
        ("SET(a[0, 1] = 1, a[0, 1] = 2) INT(0, 9, x) ASSERT(INARRAY(x, a))", ["2"], ["1"]),
        ("SET(a[0] = 1, b = 1) INT(0, 1, x) IF(x == 1) UNSET(a, b) END ASSERT(INARRAY(1, a) || b == 1)", ["0"], ["1"]),
        ('IF(ISEOF) SET(x = "a") ELSE INT(0, 1, x) END ASSERT(x != 5)', ["1"], [""]),
        ('IF(ISEOF) SET(x = "a") ELSE INT(0, 1, x) END SET(y = x * 2, z = x / 2)', ["1"], [""]),
        ("INT(0, 1, x) ASSERT(x == 1 || 1 / 0 == 1)", ["1"], ["0"]),
    ],
)
def test_commands_accept_exactly_what_they_describe(grammar, valid, invalid):
    assert [data for data in valid + invalid if not objection(grammar, data)] == valid


@pytest.mark.parametrize(
    "test",
    ["-two^2 == -4", "-7 / two == -3", "-7 % two == -1", "7 % -two == 1", "7.0 / two == 3.5", "0.1 * two + 0.1 == 0.3",
     "9 - two - 3 * two == 1", "((two + 1)) * 2 == 6", "!two == 1 && !(two > 2)", "two < 0 && two < 1 || two == 2"],
)  # fmt: skip
def test_arithmetic_is_the_same_when_translating_and_when_running(test):
    for written in (test, test.replace("two", "2")):
        assert objection(f"SET(two = 2) ASSERT({written})") == ""
        assert "Expected that" in objection(f"SET(two = 2) ASSERT(!({written}))")


@pytest.mark.parametrize(
    ("grammar", "reason"),
    [
        ("INT(1 2)", "expected ,"),
        ("REP(2) SPACE", "expected END"),
        ("END", "expected a command"),
        ('STRING("a)', "not closed"),
        (r'STRING("\777")', "not a byte"),
        ("INT(1, n)", "n is never set"),
        ("ASSERT(1)", "expected a test"),
        ("ASSERT(ISEOF || ISEOF && ISEOF)", "ambiguous"),
        ("INT(1, 2^3^2)", "ambiguous"),
        ("INT(1, 1e999999999)", "exponent"),
        *[(f'REGEX("{it}")', "regular expression") for it in (r"\d", "a$", "a*?", "(a", "[b-a]", "[[.a.]]", "(" * 99)],
        ("REP(1) " * 17 + "END " * 17, "nested"),
        ("SET(a = " + "(" * 5000, "nested"),
        ("SET(a = " + "-" * 5000, "nested"),
        ("SET(a = a" + "/a" * 5000, "in a row"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_translated_is_refused_by_its_line(grammar, reason):
    with pytest.raises(PackageError, match=f"v.ctd: line 2: .*{reason}"):
        source_of(f"SPACE\r\n{grammar}\r\n")


def test_a_file_without_commands_is_refused():
    with pytest.raises(PackageError, match="expected a command"):
        source_of("# to do\n")


def test_a_count_may_exceed_the_states_that_are_kept():
    assert [ctd_regex.matcher(b"(a|b){12000}")(b"a" * size, 0) for size in (11_999, 12_001)] == [-1, 12_000]


def test_a_file_at_the_limits_of_nesting_still_runs():
    assert (
        objection("SET(a = 1) " + "REP(1) " * 16 + f"INT({'(' * 28}a{')' * 28}, a{'/a' * 99})" + " END" * 16, "1") == ""
    )


@seed(1)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r") | st.sampled_from("\"'\\\n{}#"), max_size=20))
def test_strings_and_names_stay_data(text):
    literal = '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    grammar = f"SET(import = {literal}) STRING(import) STRING({literal}) ASSERT(import == {literal})"
    assert objection(grammar, text * 2) == ""
    names = {node.id for node in ast.walk(ast.parse(source_of(grammar))) if isinstance(node, ast.Name)}
    assert names == {"read", "value_0", "constant_0", "Text", "ValueError", "main", "validate", "__name__"}


@seed(2)
@given(st.data())
def test_a_damaged_file_is_refused_or_becomes_a_program(data):
    words = re.findall(r'"[^"]*"|\w+|\S', 'INT(1, 3, n) REPI(i, n, SPACE) FLOAT(0, 1.5 * n, a[i]) END REGEX("x*", s)')
    words[data.draw(st.integers(0, len(words) - 1))] = data.draw(st.sampled_from([*words, "", "-", "^", "ISEOF"]))
    with suppress(PackageError):
        assert objection(" ".join(words), "2 1 ?").startswith("Line 1, column ")


@seed(3)
@given(*[st.decimals(-2, 2, places=20) | st.decimals(-2, 2, places=0).map(lambda it: it + Decimal("1e-20"))] * 3)
def test_floats_are_compared_exactly(low, value, high):
    assert (objection(f"FLOAT({low:f}, {high:f})", f"{value:f}") == "") == (low <= value <= high)


patterns = st.recursive(
    st.sampled_from(["a", "b", ".", "[ab]", "[^a]", "a*", "[ab]{1,2}", "b?"]),
    lambda inner: (
        st.builds("{}{}".format, inner, inner)
        | st.builds("{}|{}".format, inner, inner)
        | st.builds("({}){}".format, inner, st.sampled_from(["", "*", "+", "?", "{2}", "{0,2}", "{2,}"]))
    ),
    max_leaves=6,
)


@seed(4)
@given(patterns, st.text("abc", max_size=6))
def test_a_regular_expression_takes_the_longest_match(pattern, text):
    ends = [end for end in range(len(text) + 1) if re.fullmatch(pattern, text[:end])]
    assert ctd_regex.matcher(pattern.encode())(text.encode(), 0) == max(ends, default=-1)


def test_a_grammar_leaves_other_validators_their_arguments_and_survives_an_export(write_package):
    files = {"input_validators/a.ctd": LIST, "input_validators/b.py": "x", "input_validators/c/c.CTD": "\nINT("}
    report = Report()
    folder = write_package(files | {"data/testdata.yaml": "input_validator_flags: {b: big}"})
    package = next(find_packages(folder)).read(report)
    assert [it.name for it in package.programs] == ["b.py", "a.ctd"]
    assert package.tests[0].validator_args == "big"
    assert report.notes == ["input_validators/c/c.CTD: line 2: expected a value, not the end of the file. Skipped."]

    tree = Tree(exported(package, "uuid").files)
    again = read_package(tree, read_sidecar(tree), Report())
    assert sorted(map(contents, again.programs)) == sorted(map(contents, package.programs))


def contents(program):
    return (
        program.name,
        program.language,
        program.source,
        {name: it.text(1 << 20) for name, it in program.files.items()},
    )


def test_an_imported_grammar_runs_in_the_sandbox(imported, sandboxes):
    imported({"input_validators/list.ctd": LIST})
    problem = Problem.objects.get()
    with open_workbench(sandboxes, problem, list(problem.programs.all()), lambda language: True) as bench:
        assert bench.objection(b"2\n1 9\n", "ignored") == ""
        assert bench.objection(b"2\n1 10\n") == (
            "“list.ctd” rejects it. Line 2, column 3: Expected an integer from -9 to 9, not '10'"
            " (line 3 of the .ctd file)."
        )
