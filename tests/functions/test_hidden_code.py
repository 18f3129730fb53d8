import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.engine.code import Code
from judge.engine.framing import framed
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance
from judge.engine.rules import Rules
from judge.engine.splicing import splice
from problems.packages.rules import Frame
from sandbox.reading import CUT

# The hidden code before and after, and a function that fails on its line 3 when it is given 0.
PROGRAMS = {
    "python": (
        "secret = 1\n\n",
        "secret = print(f(int(input())))",
        "from __future__ import annotations\ndef f(n):\n    return 6 // n",
    ),
    "c": (
        "#include <stdio.h>\nint secret;",
        'int main() { scanf("%d", &secret); printf("%d", f(secret)); }',
        "#include <assert.h>\nint f(int n) {\n    assert(n); return 6 / n;\n}",
    ),
    "cpp": (
        "#include <cstdio>\nint secret;",
        'int main() { scanf("%d", &secret); printf("%d", f(secret)); }',
        "#include <cassert>\nint f(int n) {\n    assert(n); return 6 / n;\n}",
    ),
    "java": (
        "package judge;\npublic class Main { int secret;",
        "public static void main(String[] secret) {\n"
        "System.out.print(f(new java.util.Scanner(System.in).nextInt())); /* secret */ } }",
        "import java.util.*;\nstatic int f(int n) {\n    return 6 / n;\n}",
    ),
    "javascript": (
        'const secret = require("fs").readFileSync(0);\n',
        "console.log(f(Number(secret)));",
        '"use strict";\nfunction f(n) {\n    return Number(6n / BigInt(n));\n}',
    ),
    "go": (
        'package main\nimport "fmt"\nvar secret int',
        "func main() { fmt.Scan(&secret); fmt.Print(f(secret)) }",
        'import ("fmt"; "sort")\nfunc f(n int) int {\n    fmt.Print(); sort.Ints(nil); return 6 / n\n}',
    ),
    "rust": (
        "fn unused() { let secret = 1; }\n",
        "fn main() { let secret = std::io::read_to_string(std::io::stdin()).unwrap();\n"
        'print!("{}", f(secret.trim().parse().unwrap())); }',
        "#![allow(unused_parens)]\nfn f(n: i32) -> i32 {\n    return (6 / n);\n}",
    ),
}
PROGRAMS["pypy"] = PROGRAMS["python"]
PLACES = {"python": 'main.py", line 3', "pypy": 'main.py", line 3', "java": "Main.java:3", "javascript": "main.js:3"}


def place(language):
    return PLACES.get(language, f"{LANGUAGES[language].file}:3")


def frames(language):
    return {"python" if language == "pypy" else language: Frame("", *PROGRAMS[language][:2])}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_crash_names_the_students_own_line(attempt, language):
    message, (right, crashed) = attempt(language, PROGRAMS[language][2], (2, 3), (0, 0), frames=frames(language))
    assert (message, right.verdict, crashed.verdict) == ("", "AC", "RE")
    assert place(language) in crashed.stderr
    assert "secret" not in crashed.stderr


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_compile_error_names_the_students_own_line(attempt, language):
    message, outcomes = attempt(language, PROGRAMS[language][2].replace("6", "6 6"), (2, 3), frames=frames(language))
    assert not outcomes
    assert place(language) in message
    assert "secret" not in message


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "def f(n):"),
        ("cpp", "int f() { return 1; }"),
        ("java", "static int g() { return 1; }"),
        ("javascript", "let f = 1; if (f) {"),
        ("go", "func f() int { return 1 }"),
        ("rust", "fn f() -> i32 { 1 }"),
    ],
)
def test_an_error_in_the_hidden_code_does_not_quote_it(attempt, language, source):
    message, outcomes = attempt(language, source, (2, 3), frames=frames(language))
    assert not outcomes
    assert message
    assert "secret" not in message


LINES = st.lists(
    st.sampled_from(
        ["", "x", "import a;", 'import "a"', "#include <a>", "/*", "*/", "from __future__ import a", "#![a]"]
    )
)


@given(st.sampled_from(list(LANGUAGES)), LINES, LINES, LINES)
def test_each_of_the_students_lines_is_found_again(language, before, own, after):
    own = [*own, "last"]
    spliced = splice(language, "\n".join(before), "\n".join(own), "\n".join([*after, "end"]))
    lines = enumerate(spliced.text.split("\n"), 1)
    assert {spliced.own_line(at): line for at, line in lines if spliced.own_line(at)} == dict(enumerate(own, 1))


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("cpp", "main.cpp:4:9: note: no\n    4 | int secret;\n      |     ^~~\n    5 | secret;\n"),
        ("python", 'Traceback:\n  File "/box/main.py", line 4, in f\n    secret(\n    ^^^\n    secret)\nError\n'),
        ("java", "Main.java:4: error: no\nint secret;\n    ^\n"),
        ("javascript", "/box/main.js:4\nsecret();\n^\n\nError\n"),
        ("rust", "error: no\n --> main.rs:4:1\n  |\n4 | secret\n  | ^\nhelp: do\n  |\n5 + secret\n\n"),
    ],
)
def test_a_long_message_quotes_no_hidden_line_wherever_it_was_cut(language, message):
    rules = Rules(Allowance(1, 1, 1), frames={language: Frame(after="\n" * 9)})
    own_lines = framed(Code(language, "mine"), rules).own_lines
    for at in range(len(message)):
        shown = own_lines(f"{message}{message[:at]}{CUT}{message[at:]}{message}The end.")
        assert "cret" not in shown
        assert shown.endswith("The end.")
