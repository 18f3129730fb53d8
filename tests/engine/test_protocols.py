import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.engine.protocols import MULTIPLIER, PROTOCOLS, SCORE, SHARES, Nonsense
from judge.engine.tools import Ran


def read(protocol, exit_code, stderr="", results=None, args=(), exception=""):
    said = PROTOCOLS[protocol].read(Ran(exit_code, "", b"", stderr, 1, results or {}, exception), args)
    return said.accepted, said.fraction, said.points


@pytest.mark.parametrize(
    ("protocol", "accepts", "rejects"),
    [("icpc", 42, {43}), ("testlib", 0, {1, 2, 4, 8}), ("hustoj", 0, set(range(1, 256))), ("qingdaou", 0, {1})],
)
def test_each_exit_code_accepts_rejects_or_is_nonsense(protocol, accepts, rejects):
    meanings = {}
    for exit_code in range(256):
        with contextlib.suppress(Nonsense):
            meanings[exit_code] = read(protocol, exit_code)[0]
    assert meanings == {accepts: True} | dict.fromkeys(rejects, False)


def test_an_icpc_score_counts_only_for_an_accepted_output():
    assert read("icpc", 42, results={SCORE: b"1.250000000e+01\n"}) == (True, None, 12.5)
    assert read("icpc", 42, results={MULTIPLIER: b" 0.25"}) == (True, 0.25, None)
    assert read("icpc", 43, results={SCORE: b"5"}) == (False, None, None)


@pytest.mark.parametrize(
    "results",
    [
        *({SCORE: it} for it in (b"", b"-1", b"inf", b"1e999", b"1 2")),
        {MULTIPLIER: b"1.5"},
        {SCORE: b"1", MULTIPLIER: b"1"},
    ],
)
def test_a_score_that_is_no_score_is_nonsense(results):
    with pytest.raises(Nonsense):
        read("icpc", 42, results=results)


@pytest.mark.parametrize(
    ("exit_code", "stderr", "args", "meaning"),
    [
        (7, "points 2.5 good\n", (), (True, None, 2.5)),
        (0, "debug\npoints 2.5\n", (), (True, None, 2.5)),
        (7, "points 0\n", (), (False, None, 0)),
        (7, "points 0.5\n", (SHARES,), (False, 0.5, None)),
        (7, "points 40\n", (SHARES,), (False, 0.4, None)),
        (7, "points 1\n", (SHARES,), (True, 1, None)),
        (40, "partially correct (40) so far\n", (), (False, 0.4, None)),
        (0, "partially correct (0) \n", (), (False, 0, None)),
        (3, "partially correct (3) \n", (), (False, 0.03, None)),
        (150, "partially correct (100) \n", (), (True, 1, None)),
        (1, "wrong answer found 'x\npartially correct (1) \n", (), (False, None, None)),
        (0, "ok found\npoints 900\n", (), (True, None, None)),
    ],
)
def test_testlib_gives_points_and_shares(exit_code, stderr, args, meaning):
    assert read("testlib", exit_code, stderr, args=args) == meaning


def test_an_exception_in_a_testlib_checker_is_not_a_wrong_answer():
    with pytest.raises(Nonsense, match="NameError"):
        read("testlib", 1, exception="NameError")


@given(st.sampled_from([0, 1, 7, 50]), st.sampled_from(["points ", "partially correct ("]), st.text("0159.e-n) \n"))
def test_whatever_testlib_says_is_a_sound_score_or_nonsense(exit_code, start, rest):
    with contextlib.suppress(Nonsense):
        _, fraction, points = read("testlib", exit_code, start + rest)
        assert 0 <= (fraction or 0) <= 1
        assert 0 <= (points or 0) < float("inf")
