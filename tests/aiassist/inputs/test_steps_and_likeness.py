import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiassist.evidence.counterexample import arguments, text_steps
from aiassist.evidence.counterexample.lessening import lower_numbers
from aiassist.evidence.counterexample.likeness import Likeness
from problems.packages.signature import parse_signature

TEXTS = st.text("0123 \n-.a#é²", max_size=30).map(str.encode) | st.binary(max_size=20)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"3 9\n1 2\n3 4\n5 6\n", b"2 9\n1 2\n5 6\n"),
        (b"3 7 8 9\n", b"2 7 9\n"),
        (b"3\n1 2 3\n4 5 6\n", b"2\n1 3\n4 6\n"),
        (b"2 3\n#.#\n..#\n", b"2 2\n##\n.#\n"),
        (b"2\n2\n5 6\n1\n7\n", b"1\n1\n7\n"),
        (b"4\n0110\n", b"2\n01\n"),
        (b"9\n70 20\n20 50\n", b"9\n3 1\n1 2\n"),
        (b"2.718\n", b"2.7\n"),
    ],
)
def test_one_step_keeps_counts_true(before, after):
    assert after in {smaller for step in text_steps.STEPS for smaller in step(before)}


@given(TEXTS)
def test_any_text_is_shrunk_to_whole_lines(text):
    assert all(it.endswith(b"\n") for step in text_steps.STEPS for it in step(text + b"\n"))


@given(st.lists(TEXTS, min_size=1, max_size=3))
def test_the_samples_are_like_themselves(samples):
    assert all(map(Likeness(samples, None).admits, samples))


def test_a_large_number_can_be_steered_only_to_round_ones():
    reached, new = set(), {987_654_321_987}
    while new:
        reached |= new
        new = {
            lower for number in new for step in text_steps.STEPS for lower in map(int, step(b"%d\n" % number))
        } - reached
    assert all(number <= 20 or len(str(number).rstrip("0")) == 1 for number in reached - {987_654_321_987})
    assert 1000 in reached


@given(st.integers())
def test_lowering_a_number_comes_to_an_end(number):
    assert all((abs(it), it < 0) < (abs(number), number < 0) for it in lower_numbers(number))


@given(st.lists(st.tuples(st.text("ab", max_size=2), st.none() | st.integers(-99, 99)), max_size=3), st.floats(-9, 9))
def test_smaller_arguments_fit_the_signature(pairs, real):
    signature = parse_signature("f(a: list[tuple[str, int | None]], b: float, c: dict[int, bool], n: int) -> int")
    calls = list(
        itertools.islice(arguments.smaller_calls(arguments.written([pairs, real, {1: True}, 2]), signature), 60)
    )
    assert calls
    assert all(arguments.read(call, signature) is not None for call in calls)


@pytest.mark.parametrize(
    ("samples", "like", "unlike"),
    [
        (
            [b"3\n5 1 9\n", b"2\n4 4\n"],
            b"1\n7\n",
            [b"3\n5 1\n", b"2\n4 10\n", b"2\n0 4\n", b"2\n4 x\n", b"2\n4 4\n4\n"],
        ),
        ([b"4\n1 3 5 8\n"], b"2\n3 8\n", [b"2\n8 3\n", b"2\n3 3\n"]),
        ([b"3\npush 4\npop\npush 2\n"], b"2\npush 3\npop\n", [b"2\npuhs 3\npop\n", b"3\npush 3\npop\n"]),
        ([b"8 + 1\n", b"9 - 3 + 2\n"], b"3 - 2\n", [b"8 +\n", b"8 1 +\n", b"8 * 1\n"]),
        ([b"4\n1 2\n2 5\n1 4\n3 4\n"], b"2\n1 3\n2 4\n", [b"2\n1 3\n2 2\n", b"3\n1 3\n2 4\n"]),
        ([b"5 2\n", b"9 9\n"], b"7 3\n", [b"5 7\n", b"5\n"]),
    ],
)
def test_what_holds_in_every_sample_must_hold_in_a_changed_one(samples, like, unlike):
    assert list(filter(Likeness(samples, None).admits, [like, *unlike])) == [like]
