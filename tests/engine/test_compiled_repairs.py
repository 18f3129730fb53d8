import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.engine.edits import literals
from judge.engine.edits.edit import Kind
from judge.engine.edits.listing import unbounded_edits


def repairs(language, source):
    return list(unbounded_edits(language, source, set(Kind), repairs=True))


def program(language, body):
    if language == "java":
        return f"class A {{ void f(int a, int b, String s) {{ {body} }} }}"
    return f"int main() {{ int a = g(), b = g(); double x = g(); char c = g(), s[9] = {{0}}; {body} }}"


def mending(language, slip):
    """`«old→new»` marks what is wrong, and what is right."""
    wrong, right = (program(language, re.sub("«(.*?)→(.*?)»", side, slip)) for side in (r"\1", r"\2"))
    found = [edit for edit in repairs(language, wrong) if edit.apply(wrong).split() == right.split()]
    assert found
    return found[0]


EVERYWHERE = [
    "g(a / «→(double) »b);",
    "g(«→(»a + b«→)» / 2);",
    "g(a / «→(»2 * b«→)»);",
    "a «=+→+=» b;",
    "a «=→+=» b;",
    "g(a / «360→3600»);",
    "if (a > b)«;→» { g(a); }",
    "for (a = 0; a < b; a++)«;→» g(a);",
    "while (a < b) «→{ »g(a); a++;«→ }»",
    "while (a < b) { a++; «g(a); }→} g(a);»",
    "while (a < b) { g(a); «} a++;→a++; }»",
    "if (a > b) g(a); «→else »if (a > 0) g(b);",
    "«if→while» (a > 9) a /= 10;",
    "switch (a) { case 1: g(a);«→ break;» case 2: g(b); }",
    "if («a < b→!(a < b)») g(a);",
    "for (a = b«→ - 1»; a >= 0; a--) g(a);",
    "while (g()) { if (g()) «→{ »g(a);«→ a = 0; }» else a++; }",
    "while (g()) { if (g()) { b = 1; g(a); } else { g(b);«→ b = 1;» } }",
    "«a++; g(a);→g(a); a++;»",
    "while (g()) { «→a = 0; »while (g()) a += b; g(a); }",
]
IN_C = [
    r'printf("%d«→\n»", a);',
    r'printf("%d«→ »%d", a, b);',
    r'printf("%d«\t→ »%d\n", a, b);',
    r'printf("«The sum is →»%d\n", a);',
    r'printf("%«→.2»f\n", x);',
    r'printf("%«→02»d:%«2→02»d\n", a, b);',
    r'if (a) puts("«Yes→yes»"); else puts("«No→no»");',
    r'printf("«First: →»"); scanf("%d", &a); printf("«Second: →»"); scanf("%d", &b); printf("«Sum: →»%d", a + b);',
    r'scanf("%«→l»f", &x);',
    r'scanf("«→ »%c", &c);',
    r'scanf("%d", «→&»a);',
    r'printf("%d %d %d", «a→b», 0, «b→a»);',
    "if (a «=→==» b) g(a);",
    "a «==→=» b;",
    "g(«→(long long) »a * b);",
    "if (0 < a«→ && a» < b) g(a);",
    "if (c == «0→'0'») g(a);",
    "return «a→0»;",
]


@pytest.mark.parametrize("language", ["c", "cpp", "java"])
@pytest.mark.parametrize("slip", EVERYWHERE)
def test_a_common_slip_is_mended_without_a_build_of_its_own(language, slip):
    assert mending(language, slip).host


@pytest.mark.parametrize(
    ("language", "slip"),
    [
        *(("c", slip) for slip in IN_C),
        ("c", r"while ((c = getchar()) != '\n'«→ && c != EOF») g(c);"),
        ("c", r"while (g()) s[a++] = c;«→ s[a] = '\0';»"),
        ("c", r'while (a--) printf("*");«→ printf("\n");»'),
        ("cpp", 'cout << a << «→" " << »b;'),
        ("cpp", "«→cout.precision(2), »cout << «→std::fixed << »x;"),
        ("java", "System.out.«print→println»(a);"),
        ("java", 'if (s« == "x"→.equals("x")») g(a);'),
    ],
)
def test_a_slip_of_one_language_is_mended_without_a_build_of_its_own(language, slip):
    assert mending(language, slip).host


@pytest.mark.parametrize("slip", ["int n«→ = 0»; n += a;", "int v[9]«→ = {0}»; v[a]++;", "int v[«5→6»]; g(v);"])
def test_a_declaration_is_mended_in_a_build_of_its_own(slip):
    assert not mending("c", slip).host


def test_a_variable_that_is_read_in_or_set_first_gets_no_initial_value():
    source = program("c", 'int m, n; scanf("%d", &n); m = n + 1;')
    assert not [edit for edit in repairs("c", source) if edit.kind == Kind.INITIAL]


STATEMENTS = st.recursive(
    st.sampled_from(["a++;", "b = a + b / 2;", 'printf("No %d", a);', "int d = a;", ";", "// a\n", "return;"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["if (a < b) {{ {} }}", "while (a) {{ {} }}", "switch (a) {{ case 1: {} }}", "{}"]),
        st.lists(inner, max_size=6).map(" ".join),
    ),
    max_leaves=12,
)


@settings(max_examples=60)
@given(st.sampled_from(["c", "java"]), st.lists(STATEMENTS, max_size=5).map(" ".join))
def test_hosts_hold_their_edits_and_nest_without_overlapping(language, body):
    edits = [edit for edit in repairs(language, program(language, body)) if edit.host]
    assert all(edit.host.start <= edit.start <= edit.end <= edit.host.end for edit in edits)
    for one, other in combinations(sorted({edit.host for edit in edits}), 2):
        assert one.start == other.start or one.end <= other.start or other.end <= one.end


@given(st.lists(st.sampled_from([r"\n", r"\\", r"\"", r"\'", "%d", "%5.1f", "%%", "n", "É", " ", ":", "/"])))
def test_a_rewritten_text_is_still_one_literal(parts):
    for _, rewrite in (*literals.PRINTED_BY_C, *literals.SCANNED):
        assert re.fullmatch(r"""(?:[^"\\]|\\[nt"'\\])*""", rewrite("".join(parts)))
