from dataclasses import replace

import pytest

from aiassist.evidence.counterexample import find_counterexample, shrinking, sources
from aiassist.evidence.counterexample.search import SHOWN_INPUT_BYTES

pytestmark = pytest.mark.parametrize("backend", ["local"], indirect=True)

READ = "n = int(input())\nxs = [*map(int, input().split())]\n"
REFERENCE = ("solution", READ + "print(max(xs))")
GENERATOR = (
    "generator",
    "import random, sys\nrng, n = random.Random(sys.argv[1]), int(sys.argv[2]) + 3\n"
    "print(n)\nprint(*(rng.randint(-99, 30) for _ in range(n)))",
)
VALIDATOR = ("validator", READ + "exit(42 if len(xs) == n > 0 and max(map(abs, xs)) < 100 else 43)")
SAMPLES = [("3\n5 -4 7\n", "7\n"), ("5\n2 9 -8 -1 3\n", "9\n")]
HIDDEN = [("2\n-71 -72\n", "-71\n")]
FROM_ZERO = READ + "print(max(0, *xs))"


@pytest.fixture(autouse=True)
def _short_search(monkeypatch):
    monkeypatch.setattr(sources, "MOST_CHANGES", 40)
    monkeypatch.setattr(sources, "SIZES", sources.SIZES[:12])


def test_a_generated_input_is_shrunk_along_with_its_count(scene_of):
    found = find_counterexample(scene_of(FROM_ZERO, SAMPLES, HIDDEN, [REFERENCE, GENERATOR, VALIDATOR]))
    assert (found.input, found.expected, found.output) == ("1\n-1\n", "-1\n", "0\n")
    assert (found.verdict, found.validated) == ("WA", True)


def test_shrinking_never_arrives_at_a_hidden_test_however_that_is_spaced(scene_of):
    hidden = [("1\n  -1 \n", "-1\n")]
    found = find_counterexample(scene_of(FROM_ZERO, SAMPLES, hidden, [REFERENCE, GENERATOR, VALIDATOR]))
    assert found.input.split() != ["1", "-1"]
    assert int(found.expected) < 0


def test_a_hidden_test_that_the_generator_makes_again_is_not_even_a_start(scene_of):
    echo = ("generator", "print('2\\n-71 -72')")
    only_there = READ + "print(0 if -71 in xs else max(xs))"
    assert not find_counterexample(scene_of(only_there, SAMPLES, HIDDEN, [REFERENCE, echo, VALIDATOR]))


def test_with_no_validator_a_small_generated_input_is_left_as_it_is(scene_of):
    found = find_counterexample(scene_of(FROM_ZERO, SAMPLES, HIDDEN, [REFERENCE, GENERATOR]))
    assert int(found.input.split()[0]) >= 4
    assert not found.validated


def test_with_neither_a_changed_sample_stays_within_what_the_samples_show(scene_of):
    found = find_counterexample(scene_of(FROM_ZERO, SAMPLES, HIDDEN, [REFERENCE]))
    count, *items = map(int, found.input.split())
    assert count == len(items)
    assert all(-8 <= item < 0 for item in items)
    assert not found.validated


def test_an_unvalidated_input_needs_every_reference_to_agree(scene_of):
    assert not find_counterexample(scene_of(FROM_ZERO, SAMPLES, HIDDEN, [REFERENCE, ("solution", FROM_ZERO)]))


@pytest.mark.parametrize(
    ("others", "is_found"),
    [([], False), ([("solution", READ + "print(sorted(xs)[-1])", "model/2")], True)],
)
def test_a_reference_by_a_model_counts_only_with_a_second(scene_of, others, is_found):
    programs = [(*REFERENCE, "model/1"), *others, GENERATOR, VALIDATOR]
    assert bool(find_counterexample(scene_of(FROM_ZERO, SAMPLES, HIDDEN, programs))) == is_found


def test_a_program_cannot_have_a_large_input_answered(scene_of, monkeypatch):
    monkeypatch.setattr(shrinking, "MOST_TRIES", 5)
    long = [("200\n" + "-7 " * 199 + "-7\n", "-7\n")]
    greedy = READ + f"print(max(xs) + (len(' '.join(map(str, xs))) > {SHOWN_INPUT_BYTES}))"
    assert not find_counterexample(scene_of(greedy, long, HIDDEN, [REFERENCE, VALIDATOR]))


def test_an_endless_loop_is_a_failure_and_mere_slowness_is_not(scene_of):
    programs = [REFERENCE, GENERATOR, VALIDATOR]
    endless = READ + "while max(xs) < 0: pass\nprint(max(xs))"
    assert find_counterexample(scene_of(endless, SAMPLES, HIDDEN, programs)).verdict == "TLE"
    slow = (
        READ
        + "import time\nwhile n == 2 or (n == 4 > -max(xs) > 0 and time.process_time() < 0.1): pass\nprint(max(xs))"
    )
    one = ("generator", "print('4\\n-1 -1 -1 -1')")
    assert not find_counterexample(scene_of(slow, [], HIDDEN, [REFERENCE, one], time_limit_ms=250))


def test_the_checker_decides_and_not_the_text_of_the_answer(scene_of):
    checker = ("checker", "import sys\nexit(42 if abs(int(input())) == abs(int(open(sys.argv[2]).read())) else 43)")
    negated = READ + "print(-max(xs) if n < 4 else 99)"
    scene = scene_of(negated, SAMPLES, HIDDEN, [REFERENCE, GENERATOR, VALIDATOR, checker], comparison="checker")
    assert find_counterexample(scene).input.startswith("4\n")


def test_the_arguments_of_a_function_are_shrunk_by_their_types(scene_of):
    programs = [
        ("solution", "def total(pairs, scale): return sum(n for _, n in pairs) * scale"),
        ("validator", "exit(42)"),
    ]
    wrong = "def total(pairs, scale): return sum(dict(pairs).values()) * scale"
    samples = [('[["ab", 30], ["c", 4], ["ab", 500]]\n2.5\n', "1335.0\n")]
    signature = "total(pairs: list[tuple[str, int]], scale: float) -> float"
    found = find_counterexample(scene_of(wrong, samples, [], programs, signature=signature))
    assert (found.input, found.expected, found.output) == ('[["ab", 1], ["ab", 0]]\n1.0\n', "1.0\n", "0.0\n")


def test_nothing_is_run_after_the_deadline(scene_of):
    scene = scene_of(FROM_ZERO, SAMPLES, HIDDEN, [REFERENCE, GENERATOR, VALIDATOR])
    assert not find_counterexample(replace(scene, deadline=0, sandboxes=None))
