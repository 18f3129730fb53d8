import threading
from concurrent.futures import ThreadPoolExecutor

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
