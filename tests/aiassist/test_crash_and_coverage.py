import time
from types import SimpleNamespace

import pytest

from aiassist.evidence.coverage import compiled
from aiassist.evidence.crash import locate_crash
from aiassist.evidence.scene import Scene
from judge.engine.cases import Case
from judge.engine.code import Code
from judge.engine.plan import Allowance
from judge.engine.rules import Rules
from judge.engine.verdicts import Verdict
from problems.packages.rules import Frame
from tests.aiassist.faulty_programs import c, go, java, javascript, rust

SECRET = "70001"
CASE = Case(f"{SECRET} 0\n".encode())
on_docker = pytest.mark.parametrize("backend", ["docker"], indirect=True)


@pytest.fixture
def scene(sandboxes):
    def make(language, source, verdict="RE", time_ms=2000, **options):
        bench = SimpleNamespace(rules=Rules(Allowance(time_ms, 64, 1 << 20), **options))
        return Scene(sandboxes, bench, Code(language, source), Verdict(verdict), [], time.monotonic() + 120)

    return make


def test_an_index_outside_an_array_is_found_on_each_back_end(scene):
    clue = locate_crash(scene("c", c("int v[5];\nv[a] = b;\nreturn v[b];")), CASE, True)
    assert (clue.line, clue.from_hidden_test) == (6, False)
    assert "outside an array" in clue.message
    assert f"index {SECRET}" in clue.message


@on_docker
@pytest.mark.parametrize(
    ("language", "verdict", "source", "line", "words"),
    [
        ("c", "RE", c('printf("%d", a * a);\nprintf("%d", a / b);'), 6, "divided by zero"),
        ("c", "RE", c('scanf("%d", a);').replace('"%d%d", &a, &b', '"%d", &a'), 5, "not its own"),
        ("c", "RE", c("assert(a < b);", "#include <assert.h>"), 5, "assertions"),
        ("c", "RE", c('int n;\nscanf("%d", &n);\nprintf("%d", a % n);'), 7, "divided by zero"),
        ("c", "MLE", c("return f(a);", "int f(int n) { return f(n ^ 1) + f(n); }"), 2, "ran out of stack"),
        ("c", "WA", c('int *v = malloc(8);\nprintf("%d", v[b + 2]);', "#include <stdlib.h>"), 6, "outside an array"),
        ("c", "WA", c('long n = a * a;\nprintf("%ld", n);'), 5, "range of its type"),
        ("c", "WA", c('int n;\nwhile (a--)\nn += a % 2;\nprintf("%d", n);'), 5, "never given a value"),
        ("c", "TLE", c("long n = 1L * a * a;\nfor (int i = 1; i * i <= n; i++) b ^= i;"), 6, "range of its type"),
        ("java", "RE", java("int[] v = new int[1];\nv[a] = b;"), 6, "position"),
        ("python", "RE", "def f(a):\n    return [][a]\nf(int(input().split()[0]))", 2, "position"),
        ("javascript", "RE", javascript("console.log([][a].length);"), 2, "wrong type"),
        ("go", "RE", go("fmt.Println(a / b)"), 5, "divided by zero"),
        ("rust", "RE", rust('println!("{}", vec![1][line.len()]);'), 3, "position"),
    ],
    ids=range(14),
)
def test_a_hidden_test_gives_the_line_and_a_cause_in_our_words(scene, language, verdict, source, line, words):
    clue = locate_crash(scene(language, source, verdict, 300 if verdict == "TLE" else 2000), CASE, False)
    assert (clue.line, clue.from_hidden_test) == (line, True)
    assert words in clue.message
    assert SECRET not in clue.message + clue.hint


@on_docker
@pytest.mark.parametrize(
    ("verdict", "source"),
    [
        ("WA", c('printf("%d", a - b);')),
        ("RE", c("return 3;")),
        ("TLE", c("while (a)\nb += a;")),
        ("RE", c(r'fprintf(stderr, "runtime error: index\nframe main.c:%d:\n", a); return 1;')),
    ],
    ids=["no fault", "exit code", "overflow in an endless loop", "no such line"],
)
def test_nothing_is_told_where_no_line_is_at_fault(scene, verdict, source):
    assert locate_crash(scene("c", source, verdict, 300), CASE, True) is None


@on_docker
@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("c", c(r'fprintf(stderr, "runtime error: index %d out of bounds\nframe main.c:3:\n", a); return 1;')),
        ("python", "\n\nraise NameError(input())"),
    ],
    ids=["c", "python"],
)
def test_a_report_that_holds_the_hidden_input_is_not_quoted(scene, language, source):
    clue = locate_crash(scene(language, source), CASE, False)
    assert clue.line == 3
    assert SECRET not in clue.message + clue.hint


@on_docker
def test_lines_are_the_students_own_in_hidden_code_and_in_a_function(scene):
    frame = Frame("", "#include <stdio.h>\nint f(int);\nint main() {\nreturn f(0); }", "")
    assert locate_crash(scene("c", "int f(int n) {\nreturn 5 / n;\n}", frames={"c": frame}), CASE, True).line == 2
    source = "#include <vector>\nlong pick(long n) {\n  std::vector<long> v(2);\n  return v[n];\n}"
    clue = locate_crash(scene("cpp", source, signature="pick(n: int) -> int"), Case(b"2\n"), True)
    assert clue.line == 4
    assert "position" in clue.message


@on_docker
@pytest.mark.parametrize(("language", "around"), [("c", c), ("java", java)])
def test_lines_that_ran_are_known_even_after_a_crash(scene, monkeypatch, language, around):
    branching = scene(language, around("if (a > 1)\na++;\nelse\na--;\na = a / b;\nb = a;"))
    monkeypatch.setitem(compiled.FEWEST_HOSTS, language, 100)
    assert compiled.lines_run(branching, [CASE]) is None
    monkeypatch.setitem(compiled.FEWEST_HOSTS, language, 1)
    found = compiled.lines_run(branching, [Case(given) for given in (b"5 1", b"0 1")] + [CASE])
    assert [lines & {6, 8, 9, 10} for lines in found] == [{6, 9, 10}, {8, 9, 10}, {6, 9}]
