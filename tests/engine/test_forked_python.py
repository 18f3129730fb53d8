"""A Python program cannot tell that it runs in a fork of a started interpreter."""

import dataclasses
import re
from pathlib import Path

import pytest

from judge.engine.cases import Case
from judge.engine.plan import Allowance, Plan
from sandbox.steps import Seal, Start

_, *_parts = re.split(r"(?m)^### (.*)\n", Path(__file__).with_name("python_programs.txt").read_text())
PROGRAMS = dict(zip(_parts[::2], _parts[1::2], strict=True))


@pytest.fixture(scope="module", params=["python", "pypy"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def runs(pool, offered, language):
    """By program, how its plain and its forked run ended. The boxes stay unsealed, so that each can take them all."""
    plain, forked = [], []
    for source in PROGRAMS.values():
        plan = Plan(offered(language), source, Allowance(10_000, 256, 1 << 20))
        write, *build = (step for step in plan.build_steps() if not isinstance(step, Seal))
        run = plan.run_step(b"1 2\n")
        forked += [write, *build, run]
        plain += [write, dataclasses.replace(run, argv=(offered(language).forks, "/box/main.py"), start=Start.EXEC)]

    def endings(steps):
        with pool.box() as box:
            return [(run.exit_code, run.stdout.read(), run.stderr) for run in box.execute(steps)]

    # What a plain run warns of as it compiles is in the compiler's message.
    steps = endings(forked)
    joined = [(code, out, built[2] + err) for built, (code, out, err) in zip(steps[::2], steps[1::2], strict=True)]
    if language == "pypy":  # it compiles in each test too
        joined = steps[1::2]
    return dict(zip(PROGRAMS, zip(endings(plain), joined, strict=True), strict=True))


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_fork_behaves_as_a_plain_run(runs, name):
    plain, forked = runs[name]
    assert forked == plain


@pytest.mark.parametrize("source", ["import random\nprint(random.random())", "print(__import__('random').random())"])
def test_each_test_draws_other_random_numbers(grade, language, source):
    _, outcomes = grade(language, source, [Case(b"")] * 3)
    assert len({float(outcome.stdout) for outcome in outcomes}) == 3


def test_a_test_inherits_nothing_from_the_one_before(grade, language):
    source = "import math\nmath.seen = getattr(math, 'seen', 0) + 1\nprint(math.seen, input())"
    _, outcomes = grade(language, source, [Case(b"a\nleft over\n"), Case(b"b\n")])
    assert [outcome.stdout for outcome in outcomes] == ["1 a\n", "1 b\n"]
