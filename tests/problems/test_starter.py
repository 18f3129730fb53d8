"""The starter packages are sound. Their programs are our own, so they run here with no sandbox."""

import io
import itertools
import math
import re
import shutil
import subprocess
import sys
from functools import cache, partial
from pathlib import Path
from unittest import mock

import pytest
import yaml

import problems
from problems.models import Difficulty
from problems.topics import TOPICS

STARTER = Path(problems.__file__).parent / "starter"
PACKAGES = sorted(path.parent for path in STARTER.glob("*/problem.yaml"))
VALID, INVALID = 42, 43

each_package = pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)


def each_submission(folder):
    paths = sorted(STARTER.glob(f"*/submissions/{folder}/*.*"))
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parents[2].name}/{path.name}")


@cache
def compiled(path):
    return compile(path.read_text(), path, "exec")


def run_python(path, given="", args=()):
    """The exit code and the output. It runs in this process, as thousands of new interpreters would take a minute."""
    stdin = io.TextIOWrapper(io.BytesIO(given.encode()))
    with mock.patch.multiple(sys, stdin=stdin, stdout=io.StringIO(), argv=[path.name, *map(str, args)]):
        try:
            exec(compiled(path), {"__name__": "__main__"})
        except SystemExit as stop:
            return stop.code, sys.stdout.getvalue()
        return 0, sys.stdout.getvalue()


def output_of(path, given="", args=()):
    code, output = run_python(path, given, args)
    assert code == 0
    return output


def program(path, build):
    """A function from input to output, for a submission in any language."""
    if path.suffix == ".py":
        return partial(output_of, path)
    compiler, command = {
        ".cpp": (["g++", "-o", build / "main", path], [build / "main"]),
        ".java": (["javac", "-d", build, path], ["java", "-cp", build, path.stem]),
    }[path.suffix]
    if not shutil.which(compiler[0]):
        pytest.skip(f"{compiler[0]} is not installed")
    subprocess.run(compiler, check=True)
    return lambda given: subprocess.check_output(command, input=given, text=True)


def validate(package, given):
    return run_python(package / "input_validators/validate.py", given)[0]


def generate(package, seed, size):
    return output_of(package / "generators/generate.py", args=(seed, size))


@cache
def metadata(package):
    return yaml.safe_load((package / "problem.yaml").read_text())


def cases(package, group="*"):
    inputs = sorted(package.glob(f"data/{group}/*.in"))
    return [(path.read_bytes().decode(), path.with_suffix(".ans").read_text()) for path in inputs]


def matches(package, output, answer):
    if flag := re.search(r"float_tolerance (\S+)", metadata(package).get("validator_flags", "")):
        return math.isclose(float(output), float(answer), rel_tol=float(flag[1]), abs_tol=float(flag[1]))
    return output.split() == answer.split()


def longest_rise(given):
    days = list(map(int, given.split()[1:]))
    spells = (days[first:end] for first, end in itertools.combinations(range(len(days) + 1), 2))
    return max(len(spell) for spell in spells if spell == sorted(set(spell)))


def brute_force(package):
    """A second way to the answer: the slow solution, where there is one."""
    for slow in package.glob("submissions/time_limit_exceeded/*.py"):
        return partial(output_of, slow)
    return {
        "a-plus-b": lambda given: sum(map(int, given.split())),
        "squeeze": lambda given: re.sub(r"(.)\1\1+", lambda run: f"{run[1]}{len(run[0])}", given),
        "warming-up": longest_rise,
        "water-level": partial(output_of, package / "submissions/accepted/bisection.py"),
    }[package.name]


def test_the_set_has_every_difficulty_and_stays_small():
    assert {metadata(package)["difficulty"] for package in PACKAGES} == set(Difficulty.values)
    assert sum(path.stat().st_size for path in STARTER.glob("*/data/*/*")) < 1_500_000


@each_package
def test_a_package_is_complete(package):
    statement = (package / "problem_statement/problem.en.md").read_text()
    assert re.findall(r"^#+ .*", statement, re.MULTILINE) == ["## Input", "## Output"]
    assert float((package / ".timelimit").read_text()) >= 1
    assert cases(package, "sample")
    assert len(cases(package, "secret")) >= 10
    assert list(package.glob("submissions/wrong_answer/*"))


@each_package
def test_keywords_are_topic_names(package):
    assert metadata(package)["keywords"]
    assert set(metadata(package)["keywords"]) <= set(TOPICS)


@each_package
def test_every_input_is_valid_and_stands_once(package):
    inputs = [given for given, _ in cases(package)]
    assert {validate(package, given) for given in inputs} == {VALID}
    assert len(set(inputs)) == len(inputs)


@each_package
def test_an_input_in_the_wrong_form_is_invalid(package):
    good = cases(package, "sample")[0][0]
    broken = ["", good[:-1], good + "\n", good * 2, " " + good, "0" + good, "+" + good, "9" * 5000 + good]
    broken += [good.replace("\n", ending) for ending in ("\r\n", " \n", "é\n", "\0\n")]
    assert [given for given in broken if validate(package, given) != INVALID] == []


@pytest.mark.parametrize(
    ("slug", "fill", "allowed", "refused"),
    [
        ("a-plus-b", "{} 0\n".format, 10**9, 10**9 + 1),
        ("a-plus-b", "0 {}\n".format, -(10**9), -(10**9) - 1),
        ("warming-up", "1\n{}\n".format, -50, -51),
        ("warming-up", "{}\n4 4\n".format, 2, 3),
        ("warming-up", lambda n: f"{n}\n{'1 ' * (n - 1)}1\n", 1000, 1001),
        ("squeeze", lambda n: "a" * n + "\n", 1000, 1001),
        ("squeeze", "{}\n".format, "a", "A"),
        ("even-fence", "2 {}\n1 2\n".format, 2, 3),
        ("even-fence", "1 1\n{}\n".format, 10**6, 10**6 + 1),
        ("breaking-even", lambda n: f"{n}\n{'W' * n}\n", 200_000, 200_001),
        ("breaking-even", "{}\nWL\n".format, 2, 1),
        ("print-shop", "1 {}\n0 1\n".format, 10**12, 10**12 + 1),
        ("print-shop", "1 1\n{} 1\n".format, 10**9, 10**9 + 1),
        ("print-shop", "1 1\n0 {}\n".format, 1, 0),
        ("water-level", "1 {}\n0 1\n".format, 1, 0),
        ("water-level", "1 1\n{} 1\n".format, 10_000, 10_001),
        ("water-level", "1 1\n0 {}\n".format, 1000, 1001),
        ("fire-drill", "1 2\n{}\n".format, ".E", ".#"),
        ("fire-drill", "1 2\n{}\n".format, "E.", "E#"),
        ("fire-drill", "2 2\nE.\n{}\n".format, "..", "..."),
        ("fire-drill", lambda c: f"1 {c}\n{'E':.<{c}}\n", 300, 301),
        ("half-price-roads", "2 1 {}\n1 2 1\n".format, 10, 11),
        ("half-price-roads", "2 1 0\n1 {} 1\n".format, 2, 1),
        ("half-price-roads", "2 1 0\n1 {} 1\n".format, 2, 3),
        ("half-price-roads", "2 1 0\n1 2 {}\n".format, 100_000, 100_001),
        ("old-stamps", "1 {}\n1\n".format, 10_000, 10_001),
        ("old-stamps", "1 1\n{}\n".format, 10_000, 10_001),
    ],
)
def test_a_validator_draws_the_line_where_the_statement_does(slug, fill, allowed, refused):
    assert validate(STARTER / slug, fill(allowed)) == VALID
    assert validate(STARTER / slug, fill(refused)) == INVALID


@each_submission("accepted")
def test_an_accepted_solution_gives_every_answer(path, tmp_path):
    package, solve = path.parents[2], program(path, tmp_path)
    for given, answer in cases(package):
        assert matches(package, solve(given), answer), given[:200]


@each_submission("wrong_answer")
def test_a_wrong_solution_fails_a_hidden_test(path, tmp_path):
    package, solve = path.parents[2], program(path, tmp_path)
    assert not all(matches(package, solve(given), answer) for given, answer in cases(package, "secret"))


@each_package
def test_generated_inputs_are_valid_at_any_size(package):
    for seed, size in [*itertools.product(range(8), [-1, 0, 1, 2, 3, 11, 100]), (0, 2000), (0, 10**9)]:
        assert validate(package, generate(package, seed, size)) == VALID, (seed, size)


@each_package
def test_a_generated_input_depends_on_seed_and_size_alone(package):
    assert generate(package, 1, 50) == generate(package, 1, 50) != generate(package, 2, 50)
    assert len(generate(package, 1, 3)) < min(60, len(generate(package, 1, 500)))


@each_package
def test_the_reference_agrees_with_a_brute_force_on_small_inputs(package):
    reference, other = package / "submissions/accepted/solution.py", brute_force(package)
    for seed, size in itertools.product(range(15), range(1, 11)):
        given = generate(package, seed, size)
        assert matches(package, output_of(reference, given), str(other(given))), given
