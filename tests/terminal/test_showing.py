"""What is printed, given what a site sends."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from ojsite.api.results import SubmissionSerializer
from terminal import results
from terminal.blocks import difference
from terminal.exits import Exit, exit_for
from terminal.inert import inert
from terminal.screen import Screen

JOB = {"status": "done", "problem": "sum", "language": "c", "contest": None, "withheld": False, "verdict": "WA"}
JOB |= {"score": 30.0, "max_score": 100.0, "time_ms": 10, "memory_kb": 2048, "message": "", "fault": ""}
JOB |= {"findings": [], "test_count": 3, "tests": [], "groups": []}
HIDDEN = {"number": 1, "verdict": "AC", "exception": "", "sample": False, "visible": False, "input": None}


def shown(*states, **console):
    file = io.StringIO()
    Screen(Console(file=file, **console)).show_judging(iter(JOB | state for state in states), "URL")
    return file.getvalue()


@given(st.text(st.characters()))
def test_no_text_keeps_a_control_character(text):
    assert not {*map(chr, [*range(9), *range(11, 32), *range(127, 160), 0x202E])} & set(inert(text))
    inert(text).encode()


@pytest.mark.parametrize("terminal", [False, True])
def test_escape_sequences_and_markup_stay_text(terminal):
    odd = "\x1b]0;title\x07[/bold][red]:smile:\x9b"
    printed = shown({"status": "queued"}, {"verdict": "CE", "message": odd, "problem": odd}, force_terminal=terminal)
    assert r"\x1b]0;title\x07[/bold][red]:smile:\x9b" in printed
    assert ("\x1b" in printed) == terminal


def test_a_terminal_is_told_the_place_in_the_queue_and_sees_tests_light_up(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    queued = {"status": "queued", "queue_place": 4}
    assert set(queued) <= set(SubmissionSerializer.Meta.fields)
    assert "Number 4 in the queue" in shown(queued, {}, force_terminal=True)
    assert "queue" not in shown(queued, {})
    assert results.test_marks(JOB | {"tests": [HIDDEN]}, True).plain == "✓··"


def test_groups_and_hidden_failures_are_listed():
    tests = [HIDDEN, HIDDEN | {"number": 2, "verdict": "RE", "exception": "IndexError"}]
    groups = [{"name": "small", "points": 30.0, "score": 30.0, "verdict": "AC"}]
    groups += [{"name": "large", "points": 70.0, "score": 0.0, "verdict": None}]
    assert shown({"verdict": "RE", "tests": tests, "groups": groups}).splitlines()[1:] == [
        "Runtime error  30 of 100 points  10 ms  2 MiB",
        "+x.  1 of 3 tests passed",
        "  Group small: 30 of 30  Accepted",
        "  Group large: 0 of 70  A group that it needs failed",
        "Test 2 (hidden): Runtime error, IndexError",
    ]


def test_a_difference_far_down_a_long_line_is_in_view():
    same = "1\n" * 500 + "1 " * 500
    lines = [line.plain for line in difference(f"{same}right\n", f"{same}wrong\n")]
    assert [(line[:7], line[-5:]) for line in lines[3:]] == [("- 501 |", "right"), ("+ 501 |", "wrong")]


@pytest.mark.parametrize(
    ("state", "code", "said"),
    [
        ({"verdict": "AC"}, Exit.ACCEPTED, "Accepted"),
        ({"verdict": "RJ", "findings": [{"line": 2, "message": "No."}]}, Exit.REJECTED, "Line 2: No."),
        ({"verdict": None, "withheld": True}, Exit.WITHHELD, "withheld"),
        ({"verdict": "SE"}, Exit.NOT_JUDGED, "does not count against you"),
    ],
)
def test_each_ending_has_its_words_and_its_exit_code(state, code, said):
    assert exit_for(JOB | state) == code
    assert said in shown(state)
