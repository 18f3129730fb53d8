import io
import textwrap
import tracemalloc

import pytest

from judge.engine import checkers
from judge.engine.cases import Case
from judge.engine.code import Code, ProblemFault
from judge.engine.marking import grading
from judge.engine.plan import Allowance
from judge.engine.referees import open_referee
from judge.engine.rules import Rules

ALLOWANCE = Allowance(2000, 128, 1 << 20)
OBEDIENT = "import os, sys\nexec(open(sys.argv[1]).read())"  # a checker that does what the test's input says


def rules_with(source, protocol="icpc", language="python"):
    return Rules(ALLOWANCE, checker=Code(language, textwrap.dedent(source), protocol=protocol, name="check"))


@pytest.fixture(scope="module")
def assess(sandboxes):
    with open_referee(sandboxes, rules_with(OBEDIENT)) as referee:
        yield lambda script, output=b"": referee.assess(Case(script.encode()), io.BytesIO(output))


@pytest.mark.parametrize(
    ("protocol", "seen"),
    [
        ("icpc", "IN ANS /tmp/feedback/ flag <OUT"),
        ("testlib", "IN OUT ANS <"),
        ("hustoj", "IN ANS OUT flag <"),
        ("qingdaou", "IN OUT flag <IN"),
    ],
)
def test_a_checker_gets_its_files_in_the_order_of_its_protocol(sandboxes, tmp_path, protocol, seen):
    (answer := tmp_path / "answer").write_text("ANS")
    source = f"""
        import os, sys
        print(*(open(it).read() if os.path.isfile(it) else it for it in sys.argv[1:]), "<" + sys.stdin.read())
        sys.exit({42 if protocol == "icpc" else 0})
    """
    with open_referee(sandboxes, rules_with(source, protocol)) as referee:
        said = referee.assess(Case(b"IN", answer, ("flag",)), io.BytesIO(b"OUT"))
    assert (said.accepted, said.note, said.remark) == (True, "", seen)


def test_the_student_gets_the_team_message_and_the_teacher_the_rest(assess):
    said = assess(
        "open(sys.argv[3] + 'teammessage.txt', 'w').write('Too long.\\n')\n"
        "open(sys.argv[3] + 'judgemessage.txt', 'w').write('Best is 7.\\0')\n"
        "print('debug', file=sys.stderr); sys.exit(43)"
    )
    assert (said.accepted, said.note, said.remark) == (False, "Too long.", "Best is 7.\ufffd\ndebug")
    assert assess("sys.exit(43)").note == "The problem's checker rejected the output."


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("os.kill(os.getpid(), 11)", "SIGSEGV"),
        ("while True: pass", "CPU time"),
        ("open(sys.argv[3] + 'score.txt', 'w').write('nan'); sys.exit(42)", "not a number"),
    ],
)
def test_a_checker_that_fails_is_the_problems_fault_and_still_serves_afterwards(assess, monkeypatch, script, cause):
    monkeypatch.setattr(checkers, "ALLOWANCE", Allowance(200, 128, 1 << 20))
    with pytest.raises(ProblemFault, match=f"(?s)The checker “check” failed.*{cause}"):
        assess(script)
    assert assess("sys.exit(42)").accepted


def test_a_result_that_is_a_link_is_not_followed(assess):
    said = assess("os.symlink('/box/main.py', sys.argv[3] + 'teammessage.txt'); sys.exit(42)")
    assert (said.accepted, said.note) == (True, "")


def test_files_larger_than_the_scratch_space_pass_through_little_memory(sandboxes, tmp_path):
    with (large := tmp_path / "large").open("wb") as file:
        file.truncate(66 << 20)
    source = "import os, sys\nprint(*map(os.path.getsize, sys.argv[1:]))"
    with open_referee(sandboxes, rules_with(source, "testlib")) as referee, large.open("rb") as output:
        tracemalloc.start()
        said = referee.assess(Case(b"1"), output)
        peak_bytes = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert said.remark == f"1 {66 << 20} 0"
    assert peak_bytes < 8 << 20


def test_a_checker_that_does_not_compile_is_noticed_only_once_it_is_needed(sandboxes, tmp_path):
    (answer := tmp_path / "answer").touch()
    rules = rules_with("def")
    with open_referee(sandboxes, rules) as referee:
        with grading(sandboxes, Code("python", "if"), rules, referee) as program:
            assert not program.compiled
        with (
            grading(sandboxes, Code("python", ""), rules, referee, [Case(b"", answer)]) as program,
            pytest.raises(ProblemFault, match=r"(?s)“check” does not compile.*SyntaxError"),
        ):
            list(program)
