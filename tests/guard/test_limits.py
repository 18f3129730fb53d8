import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiassist.guard import scan
from aiassist.guard.findings import MAX_FINDINGS
from aiassist.guard.reading import Budget, TooComplex
from aiassist.guard.screen import screen
from judge.engine.screening import Risk
from tests.guard.programs import LANGUAGES, program, rules_in

PIECES = [
    *"(){}[]<>,;.:=+*&!#\"'`\\\n ",
    *["import ", "from ", "use ", " as ", "::", "new ", "const ", "let ", "def ", "int ", "extern ", "class ", "for "],
    *["\n#define ", "\n#if ", "\n#else\n", "\n#endif\n", "##", "/*", "*/", "os", "system", "eval", "require", "a", "0"],
    *["é", "\ud800"],
]


@pytest.mark.parametrize("language", LANGUAGES)
@given(source=st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_screened_with_findings_in_order_on_its_own_lines(language, source):
    findings = scan(language, source).findings
    assert "not-screened" not in [one.rule for one in findings]
    lines = [one.line for one in findings]
    assert lines == sorted(lines)
    assert all(1 <= line <= source.count("\n") + 2 for line in lines)


@pytest.mark.parametrize(("language", "source"), [("python", "import os\nos.fork(\n"), ("c", "int main() { fork(); ")])
def test_what_cannot_be_parsed_is_medium_whatever_it_holds(language, source):
    assert scan(language, source).risk is Risk.MEDIUM
    assert "unparsed" in rules_in(language, source)


@pytest.mark.parametrize(
    ("language", "source"),
    [
        pytest.param("python", "1+" * 100_000 + "1", id="long sum"),
        pytest.param("python", "-" * 50_000 + "1", id="deep signs"),
        pytest.param("java", "a<" * 40_000, id="quadratic error recovery"),
        pytest.param("c", "".join(f"#define M{n} M{n + 1} M{n + 1}\n" for n in range(50)) + "M0", id="doubling macros"),
        pytest.param("c", "#define F(x) x\n" + "F(" * 500 + ")" * 500, id="nested macros"),
    ],
)
def test_a_source_past_the_limits_is_medium(language, source):
    assert rules_in(language, source) == ["too-complex"]


def test_a_parse_is_stopped_when_its_time_is_spent():
    with pytest.raises(TooComplex):
        screen("c", "int a;", Budget(tokens=100, cpu_s=0))


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_a_long_source_gets_the_findings_of_a_short_one(language):
    assert scan(language, "eval('é')\n" + "a = 1\n" * 5000) == scan(language, "eval('é')")


@pytest.mark.parametrize(
    ("language", "source"),
    [
        pytest.param("python", "import os\n" + "1+" * 1500 + "os.fork()", id="python sum"),
        pytest.param("c", "int a = " + "(" * 5000 + "fork()" + ")" * 5000 + ";", id="c brackets"),
        pytest.param(
            "python",
            "import os as a0\n" + "".join(f"a{n + 1} = a{n}\n" for n in range(3000)) + "a3000.fork()",
            id="python",
        ),
        pytest.param(
            "javascript",
            "a0 = fetch\n" + "".join(f"a{n + 1} = a{n}\n" for n in range(3000)) + "a3000()",
            id="javascript",
        ),
    ],
)
def test_deep_nesting_and_long_alias_chains_are_followed(language, source):
    assert scan(language, source).risk is Risk.HIGH


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_a_string_that_evaluates_itself_ends(language):
    assert rules_in(language, "s = 'eval(s)'\neval(s)") == ["eval"]


def test_high_findings_are_kept_when_there_are_too_many():
    findings = scan("python", "open('a'); open('b')\n" * 99 + "import os; os.fork()").findings
    assert [one.line for one in findings] == [*range(1, MAX_FINDINGS), 100]


def test_the_programs_warnings_are_not_ours():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert rules_in("python", "print('\\d', 1if 1 else 2)") == []
    assert caught == []


def test_a_caller_with_a_small_stack_survives_deep_nesting():
    caller = (
        "import threading; from aiassist.guard import scan; threading.stack_size(64 << 10)\n"
        "thread = threading.Thread(target=lambda: print(scan('python', '-' * 1900 + '1').risk))\n"
        "thread.start(); thread.join()"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", caller], cwd=root, text=True) in ("low\n", "medium\n")


def test_threads_get_the_same_findings_and_keep_their_stack_size():
    work = [(language, program(language, "\n" * n + "eval(fork());")) for n in range(20) for language in LANGUAGES]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda job: scan(*job), work)) == [scan(*job) for job in work]
    assert threading.stack_size() == 0


def test_a_language_without_rules_is_medium():
    assert rules_in("fortran", "end") == ["not-screened"]
