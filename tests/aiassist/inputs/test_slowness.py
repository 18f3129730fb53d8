from dataclasses import replace

import pytest

from aiassist.evidence.slowness import explain_slowness, words
from aiassist.evidence.slowness.growth import Curve, Growth, Timing

on_one_back_end = pytest.mark.parametrize("backend", ["local"], indirect=True)

SAMPLES, HIDDEN = [("1\n", "1\n")], [("7654321\n", "7654321\n")]
REFERENCE, GENERATOR = ("solution", "print(input())"), ("generator", "import sys\nprint('1' * int(sys.argv[2]))")
# The hot line is the fourth of each.
SLOW = {
    "python": "n, seen = int(input()), [*range(9000)]\nfor i in range(n):\n    j = -i\n"
    "    if j - 1 in seen:\n        j = 0\n    k = j\nprint(n)",
    "c": '#include <stdio.h>\n#include <string.h>\nchar text[1 << 20]; int main() { int n, sum = 0; scanf("%d", &n);\n'
    "for (int i = 0; i < n; i++) { memset(text, 1 + i % 9, 999999); sum += strlen(text + i % 7); }\n"
    'printf("%d", sum ? n : 0); }',
    "cpp": "#include <algorithm>\n#include <iostream>\nint a[9999]; int main() { int n; std::cin >> n; while (--n) {\n"
    "std::sort(a, a + 9999);\na[n % 9999] = n; }\nstd::cout << 1; }",
    "java": "class Main { public static void main(String[] words) {\n"
    "long n = new java.util.Scanner(System.in).nextInt(), x = 1;\n\n"
    "for (int i = 1; i < n; i++) for (int j = 1; j < n; j++) x = x * 31 % j + i;\n"
    "System.out.println(x == 0 ? 0 : n); } }",
}


@on_one_back_end
@pytest.mark.parametrize("language", SLOW)
def test_a_hidden_test_gives_the_hot_line_and_fixed_words(scene_of, language):
    limit_ms = 400 if language == "java" else 150
    scene = scene_of(SLOW[language], SAMPLES, HIDDEN, [REFERENCE], language, time_limit_ms=limit_ms)
    [clue] = explain_slowness(scene)
    assert (clue.line, clue.from_hidden_test) == (4, True)
    assert not any(map(str.isdigit, clue.message + clue.hint))
    assert not explain_slowness(replace(scene, tests=scene.tests[:1]))


@on_one_back_end
def test_a_generated_input_spares_the_hidden_test_and_hidden_code_shifts_no_line(scene_of):
    source = "def f(n):\n    while n > 1111: pass\n    return n"
    fields = {"signature": "f(n: int) -> int", "frames": {"python": {"before": "import math\n\n\n"}}}
    programs = [("solution", "def f(n): return n"), GENERATOR]
    spot, growth = explain_slowness(scene_of(source, SAMPLES, HIDDEN, programs, **fields))
    assert (spot.line, spot.from_hidden_test) == (2, False)
    assert "at size 4, and was still running" in growth.message


@on_one_back_end
def test_an_endless_loop_on_a_sample_is_called_so(scene_of):
    [clue] = explain_slowness(scene_of("n = 1\nwhile n: n = 2\n", SAMPLES, HIDDEN, [REFERENCE]))
    assert (clue.line, clue.from_hidden_test) == (2, False)
    assert "even on a small input" in clue.message


@on_one_back_end
def test_forged_samples_cannot_name_a_line_that_the_program_lacks(scene_of):
    forger = (
        "n = int(input())\nif n > 1:\n    import signal; signal.setitimer(signal.ITIMER_PROF, 0)\n"
        "    open('assay-samples', 'w').write(f'(most recent call first) File \"<sampled>\", line {n} in f\\n' * 50)\n"
        "    while True: pass\nprint(n)"
    )
    assert not explain_slowness(scene_of(forger, SAMPLES, HIDDEN, [REFERENCE]))
    [clue] = explain_slowness(scene_of(forger, SAMPLES, [("3\n", "3\n")], [REFERENCE]))
    assert (clue.line, clue.from_hidden_test) == (3, True)


def curve(*times_ms, stopped=False):
    last = len(times_ms) - 1
    return Curve([Timing(100 << at, it, stopped and at == last) for at, it in enumerate(times_ms)], "python")


@pytest.mark.parametrize(
    ("program", "said"),
    [
        (
            curve(2, 12, 42, 162),
            "about four times as long: generated inputs of sizes 200, 400 and 800 took 12, 42 and 162",
        ),
        (curve(50, 70, 90, 130), "about twice as long"),
        (curve(2, 10, 66, 514), "about eight times as long"),
        (curve(2, 12, 59, 327), "about 5.7 times as long"),
        (curve(2, 3, 600, stopped=True), "took 3 ms at size 200, and was still running after 600 ms at size 400"),
    ],
)
def test_growth_is_told_as_it_was_measured(program, said):
    assert said in words.of_growth(Growth(program, curve(), None)).message


@pytest.mark.parametrize(
    "program",
    [curve(2, 3, 5, 9), curve(2, 20, 30, 300), curve(2, 90, 95, 99), curve(2, 400, 600, stopped=True)],
)
def test_times_that_are_short_or_uneven_say_nothing_of_growth(program):
    assert not words.of_growth(Growth(program, curve(), None))
