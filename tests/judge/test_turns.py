import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from ojsite.turns import Turns


def enter(turns):
    with turns.taking():
        return True


def test_a_call_waits_for_the_one_before_it():
    turns = Turns(60)
    with ThreadPoolExecutor(1) as pool:
        with turns.taking():
            second = pool.submit(enter, turns)
            with pytest.raises(TimeoutError):
                second.result(0.1)
        assert second.result(30)


def test_calls_that_outlast_their_turns_run_side_by_side():
    turns, all_in = Turns(0.01), threading.Barrier(4)

    def stay(_):
        with turns.taking():
            return all_in.wait(30)

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(stay, range(4))) == [0, 1, 2, 3]


def test_a_call_that_fails_ends_its_turn():
    turns = Turns(60)
    with pytest.raises(KeyError), turns.taking():
        raise KeyError
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(enter, turns).result(30)


def test_a_turn_is_longer_for_each_call_that_still_runs(monkeypatch):
    waits, turns = [], Turns(1)
    monkeypatch.setattr("ojsite.turns.time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr("ojsite.turns.threading", SimpleNamespace(Event=lambda: Mock(wait=waits.append)))
    with turns.taking(), turns.taking(), turns.taking():
        pass
    with turns.taking(), turns.taking():
        pass
    assert waits == [1, 2, 3, 1]
