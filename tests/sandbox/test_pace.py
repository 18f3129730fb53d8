import itertools
import random

import pytest

from sandbox.pace import Pace


def length_of(replies, warned=False):
    pace = Pace(0)
    while not pace.is_endless(warned):
        pace.note(True, b"?\n", 0)
        pace.note(False, b"%d\n" % next(replies), 0)
    return pace.exchanges - 1


def test_a_conversation_that_goes_in_circles_ends_sooner_than_one_of_coin_flips():
    chance = random.Random(1)
    assert length_of(itertools.cycle(range(7))) == 110_000
    assert length_of(iter(lambda: chance.getrandbits(1), None)) == 300_000


def test_a_guest_that_was_endless_before_gets_less_patience():
    assert length_of(itertools.repeat(1), warned=True) == 5500
    assert length_of(itertools.count(), warned=True) == 15_000


@pytest.mark.parametrize(("guest", "host", "dawdles"), [(0.005, 0.0003, True), (0.01, 0.005, False), (0, 0.1, False)])
def test_neither_a_slow_relay_nor_a_slow_host_is_held_against_the_guest(guest, host, dawdles):
    pace = Pace(0)
    for turn in range(10_000):
        pace.note(True, b"?", turn * (guest + host) + guest)
        pace.note(False, b"!", (turn + 1) * (guest + host))
    assert pace.dawdles(3000) == dawdles


def test_one_long_wait_for_the_end_of_its_input_is_not_held_against_the_guest():
    pace = Pace(0)
    pace.note(True, b"!", 25)
    assert not pace.dawdles(3000)
