import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.engine.edits.edit import DESCRIPTIONS, Kind, NotEditable
from judge.engine.edits.listing import MOST_SOURCE_CHARS, list_edits, unbounded_edits


def results(language, source):
    return {(edit.kind, edit.apply(source)) for edit in unbounded_edits(language, source, set(Kind))}


def in_function(language, body):
    return (
        "class A {{ long f(long a, long b) {{ {} }} }}" if language == "java" else "long f(long a, long b) {{ {} }}"
    ).format(body)


@pytest.mark.parametrize(
    ("source", "kind", "edited"),
    [
        ("x = a < b", "boundary", "x = a <= b"),
        ("x = a==-b", "comparison", "x = a!=-b"),
        ("x = (a  # <\n  ) * (b)", "arithmetic", "x = (a  # <\n  ) + (b)"),
        ("x += 1", "arithmetic", "x = 1"),
        ("x = a and (b or c)", "logic", "x = a and (b and c)"),
        ("x = a and (b or c) and d", "condition", "x = a and d"),
        ("x = 0 <= r < n", "condition", "x = r < n"),
        ("x = 1_000", "constant", "x = 999"),
        ("x = a-0", "constant", "x = a-(-1)"),
        ("x = s[i:j]", "bound", "x = s[i:j + 1]"),
        ("for i in range(n): f()", "bound", "for i in range(n - 1): f()"),
        ("x = max(a, b)", "opposite", "x = min(a, b)"),
        ("x = 2 * abs(a - b)", "call", "x = 2 * (a - b)"),
        ("x = (a + b) % m", "modulus", "x = (a + b)"),
        ("x %= m", "modulus", "pass"),
        ("x = a // b", "narrower", "x = int(a / b)"),
        ("x = not a", "negation", "x = a"),
        ("x = a - b * c", "order", "x = (b * c) - a"),
        ("if(a):\n    f()", "condition", "if(False):\n    f()"),
        ("def f(a, b): return-a", "negation", "def f(a, b): return a"),
        ("def f(a, b): return a", "name", "def f(a, b): return b"),
        ("while a: break", "jump", "while a: continue"),
        ("print('é漢😀', a + b)", "operand", "print('é漢😀', b)"),
        ("print(f'{a + b:>3}')", "arithmetic", "print(f'{a - b:>3}')"),
    ],
)
def test_python_gets_each_kind_of_edit(source, kind, edited):
    assert (kind, edited) in results("python", source)


@pytest.mark.parametrize("language", ["c", "cpp", "java"])
@pytest.mark.parametrize(
    ("body", "kind", "edited"),
    [
        ("/* é漢 */ return a >= b;", "boundary", "/* é漢 */ return a > b;"),
        ("if (a > 0 && b > 0) a++;", "condition", "if (b > 0) a++;"),
        ("if (a > 0) a++;", "statement", "if (a > 0) ;"),
        ("return c[a];", "bound", "return c[a - 1];"),
        ("return 1L * a;", "narrower", "return 1 * a;"),
        ("long c = a;", "narrower", "int c = a;"),
        ("return -1;", "constant", "return -2;"),
        ("return abs(a);", "call", "return a;"),
        ("return a * b % 7;", "modulus", "return a * b;"),
        ("return a;", "name", "return b;"),
    ],
)
def test_compiled_languages_get_each_kind_of_edit(language, body, kind, edited):
    assert (kind, in_function(language, edited)) in results(language, in_function(language, body))


def test_loops_and_types_are_seen_through_macros_and_aliases():
    head = "#define rep(i, a, b) for (int i = a; i < b; i++)\nusing ll = long long;\n"
    found = {text.removeprefix(head) for _, text in results("cpp", head + "void f(ll s) { rep(i, 0, n) s += i; }")}
    assert {"void f(int s) { rep(i, 0, n) s += i; }", "void f(ll s) { rep(i, 0, n - 1) s += i; }"} < found
    assert "void f(ll s) { rep(i, 0, n) s -= i; }" in found


def test_what_the_compiler_must_know_has_no_host():
    source = "const int N = 5;\nint a[7];\nint f() {\n  return 9;\n}\n"
    hosted = {(edit.line, bool(edit.host)) for edit in list_edits("cpp", source, [Kind.CONSTANT])}
    assert hosted == {(1, False), (2, False), (4, True)}


def test_texts_and_comments_stay_as_they_are():
    assert list_edits("python", '"""a < 1"""\n# b + 2\n') == []
    assert list_edits("c", 'char *a = "b < 1"; // c + 2\n') == []


def test_every_kind_has_a_description():
    assert set(DESCRIPTIONS) == set(Kind)


ATOMS = st.sampled_from(["a", "b", "0", "1", "True", "'é'", "s[a]", "(a)"])
SHAPES = [
    "{} + {}",
    "({})-{}",
    "{}*{}",
    "{} // {}",
    "({} < {})",
    "({}) or({})",
    "max(({}), {})",
    "s[{}:{}]",
    "f({}, {})",
]
SHAPES += [
    "(not {} in {})",
    "({} if {} else b)",
    "(0 <= {} < {})",
    "({} # c\n % {})",
    "-{} ** {}",
    "(a and\n {} and {})",
]
EXPRESSIONS = st.recursive(ATOMS, lambda it: st.builds(str.format, st.sampled_from(SHAPES), it, it), max_leaves=6)


@settings(max_examples=100)
@given(EXPRESSIONS)
def test_python_edits_parse_differ_from_each_other_and_name_their_line(expression):
    source = f"def f(a, b):\n    return {expression}\n"
    edits = list(unbounded_edits("python", source, set(Kind)))
    assert len({source, *(edit.apply(source) for edit in edits)}) == len(edits) + 1
    for edit in edits:
        ast.parse(edit.apply(source))
        assert edit.line == source.count("\n", 0, edit.start) + 1


@pytest.mark.parametrize(
    ("language", "source", "cause"),
    [
        ("python", "x = (", "Line 1 could not be parsed"),
        ("python", "x = " + "-" * 20_000 + "1", "too deeply nested"),
        ("cpp", "int x = " + "(" * 20_000 + "1" + ")" * 20_000 + ";", "too deeply nested"),
        ("python", "#" * (MOST_SOURCE_CHARS + 1), "up to 65,536 characters"),
        ("go", "package main", "Python, C, C\\+\\+ and Java"),
    ],
    ids=range(5),
)
def test_a_program_past_the_limits_is_refused_with_the_cause(language, source, cause):
    with pytest.raises(NotEditable, match=cause):
        list_edits(language, source)
