"""Most tests share two sandboxes: the interactor does what its input says, and tells the program what to do."""

import pytest

from judge.engine import checkers
from judge.engine.cases import Case
from judge.engine.code import Code, ProblemFault
from judge.engine.marking import grading
from judge.engine.plan import Allowance
from judge.engine.referees import open_referee
from judge.engine.rules import Rules
from sandbox import conversation, pace

START = "import os, sys, time\nsay = lambda *words: print(*words, flush=True)\nhear = sys.stdin.readline\n"
INTERACTOR = Code("python", START + "say(sys.argv[4])\nexec(open(sys.argv[1]).read())", name="host")
PROGRAM = Code("python", START + "exec(eval(hear()))")
RULES = Rules(Allowance(200, 64, 1 << 20), interactor=INTERACTOR)
WANTS_7 = "sys.exit(42 if hear() == '7\\n' else 43)"
ECHO = "while line := hear(): say(line.strip())\nsys.exit(42)"


@pytest.fixture(scope="module")
def talk(sandboxes):
    with open_referee(sandboxes, RULES) as referee, grading(sandboxes, PROGRAM, RULES, referee) as program:
        yield lambda own, interactor, **more: program.outcome(Case(interactor.encode(), args=(repr(own),), **more))


@pytest.mark.parametrize(
    ("program", "interactor", "verdict"),
    [
        ("say(7)", WANTS_7, "AC"),
        ("print(7); sys.stdout.close()", WANTS_7, "AC"),
        ("say(7); assert sys.stdin.read() == ''", WANTS_7, "AC"),
        ("assert not sys.stdin.read(); say(7)", "os.close(1); " + WANTS_7, "AC"),
        ("say(7); os.close(1); hear()", "sys.stdin.read(); say(); sys.exit(42)", "AC"),
        ("", WANTS_7, "WA"),
        # The interactor stops first.
        ("say(8); input()", WANTS_7, "WA"),
        ("say(8)\nwhile True: pass", WANTS_7, "WA"),
        ("while True: say(8)", WANTS_7, "WA"),
        ("say(8); assert hear() != '-1\\n'", "hear(); say(-1); time.sleep(0.1); sys.exit(43)", "WA"),
        ("say(7); 1 / 0", WANTS_7, "RE"),
        ("say(7)\nwhile True: pass", WANTS_7, "TLE"),
        # The program stops first.
        ("1 / 0", WANTS_7, "RE"),
        ("1 / 0", "input()", "RE"),
        ("os.close(1); time.sleep(0.05); 1 / 0", WANTS_7, "RE"),
        ("while True: pass", WANTS_7, "TLE"),
        ("a = bytearray(b'x') * (100 << 20)", WANTS_7, "MLE"),
        ("while True: say('x' * 9999)", ECHO, "OLE"),
        # More output after the answer is the interactor's to mind.
        ("say(7); say(8)", "hear(); sys.exit(43 if hear() else 42)", "WA"),
        ("say(7); time.sleep(0.05); say(8)", WANTS_7, "AC"),
    ],
)
def test_the_verdict_is_right_whichever_side_stops_first(talk, program, interactor, verdict):
    assert talk(program, interactor).verdict == verdict


def test_a_forgotten_flush_is_named(talk):
    outcome = talk("print(7); hear()", WANTS_7, allowance=Allowance(60_000, 64, 1 << 20))
    assert outcome.verdict == "TLE"
    assert "both waiting" in outcome.note
    assert "flush" in outcome.note


@pytest.mark.parametrize("program", ["time.sleep(99)", "while True: time.sleep(0.2); say(1); hear()"])
def test_a_program_that_sleeps_runs_out_of_time(talk, program):
    outcome = talk(program, ECHO, allowance=Allowance(100, 64, 1 << 20))
    assert (outcome.verdict, "asleep" in outcome.note) == ("TLE", True)


def test_the_interactors_time_is_not_the_programs(talk):
    slow = "time.sleep(1.3); say(1); " + WANTS_7
    assert talk("hear(); say(7)", slow, allowance=Allowance(100, 64, 1 << 20)).verdict == "AC"


def test_neither_side_blocks_on_one_that_is_not_reading_yet(talk):
    both = "block = b'%s' * 900_000; sys.stdout.buffer.write(block); say(); assert hear() == '%s' * 900_000 + '\\n'\n"
    assert talk(both % ("a", "b"), both % ("b", "a") + "sys.exit(42)").verdict == "AC"


def test_a_conversation_has_an_end_and_the_programs_next_has_an_earlier_one(sandboxes, monkeypatch):
    monkeypatch.setattr(pace, "MOST_EXCHANGES", 400)
    cases = [Case(ECHO.encode(), args=(repr("while True: say(1); hear()"),))] * 2
    with open_referee(sandboxes, RULES) as referee, grading(sandboxes, PROGRAM, RULES, referee, cases) as program:
        first, second = program
    assert (first.verdict, "still talking after 40" in first.note) == ("TLE", True)
    assert (second.verdict, "still talking after 2" in second.note) == ("TLE", True)


def test_naps_that_are_too_short_to_be_seen_add_up(talk, monkeypatch):
    monkeypatch.setattr(pace, "WALL_MARGIN", 0.2)
    monkeypatch.setattr(pace, "RELAY_MARGIN", 1)
    outcome = talk("while True: time.sleep(0.006); say(1); hear()", ECHO)
    assert (outcome.verdict, "asleep" in outcome.note) == ("TLE", True)


def test_a_conversation_that_the_relay_cannot_finish_is_not_held_against_the_program(talk, monkeypatch):
    monkeypatch.setattr(conversation, "MOST_SECONDS", 0)
    with pytest.raises(ProblemFault, match="The conversation was stopped"):
        talk("while True: say(1); hear()", ECHO)


def test_a_program_that_wears_the_interactor_out_is_too_slow(talk, monkeypatch):
    monkeypatch.setattr(checkers, "ALLOWANCE", Allowance(5000, 64, 150_000))
    assert talk("while True: say(1); hear()", "while hear(): say('x' * 1000)").verdict == "TLE"


@pytest.mark.parametrize(("interactor", "cause"), [("hear(); 1 / 0", "ZeroDivision"), ("while True: pass", "CPU time")])
def test_an_interactor_that_fails_is_the_problems_fault(talk, monkeypatch, interactor, cause):
    monkeypatch.setattr(checkers, "ALLOWANCE", Allowance(200, 64, 1 << 20))
    with pytest.raises(ProblemFault, match=f"(?s)The interactor “host” failed.*{cause}"):
        talk("say(1); input()", interactor)


def test_the_start_of_the_conversation_is_kept(talk):
    outcome = talk("for n in range(99): say(str(n) * n); hear()", ECHO)
    assert (outcome.verdict, outcome.stdout_truncated) == ("AC", True)
    assert outcome.stdout.splitlines()[3:7] == ["> 1", "< 1", "> 22", "< 22"]


def test_what_a_testlib_interactor_writes_goes_to_the_checker(sandboxes, tmp_path):
    (answer := tmp_path / "answer").write_text("6")
    interactor = "import sys\nprint(open(sys.argv[1]).read())\nopen(sys.argv[2], 'w').write(input())"
    checker = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"
    rules = Rules(
        RULES.allowance,
        checker=Code("python", checker, protocol="testlib"),
        interactor=Code("python", interactor, protocol="testlib"),
    )
    doubling = Code("c", '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }')
    ahead = [Case(b"3", answer), Case(b"4", answer)]
    with open_referee(sandboxes, rules) as referee, grading(sandboxes, doubling, rules, referee, ahead) as program:
        assert [(it.verdict, it.stdout) for it in program] == [("AC", "< 3\n> 6\n"), ("WA", "< 4\n> 8\n")]
