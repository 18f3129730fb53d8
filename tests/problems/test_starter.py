"""Each starter package is sound."""

import itertools
import re
import runpy
from pathlib import Path

import pytest

from problems.topics import TOPICS
from tests.problems.starter_running import INVALID, STARTER, VALID, each_starter, starter

# The programs are written as students write them, and leave their files for the interpreter to close.
pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")

LIMITS = [
    pytest.param(*case, id=case[0])
    for path in sorted(Path(__file__).with_name("starter_limits").glob("*.py"))
    for case in runpy.run_path(str(path)).get("CASES", ())
]
REFERENCE, BRUTE_FORCE = "submissions/accepted/solution.py", "submissions/*/brute_force.py"


def each_submission(folder):
    paths = [path for path in sorted(STARTER.glob(f"*/submissions/{folder}/*.py")) if path.name != "brute_force.py"]
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parents[2].name}/{path.name}")


@each_starter
def test_a_package_is_complete(slug):
    it = starter(slug)
    assert (it.report.errors, it.report.notes) == ([], [])
    headings = re.findall(r"^#+ (.*)", it.package.statement.markdown, re.MULTILINE)
    needed = ["Interaction"] if it.is_interactive else [] if it.judging.signature else ["Input", "Output"]
    assert [heading for heading in headings if heading in needed] == needed
    assert it.judging.time_limit_ms >= 1000
    assert it.is_interactive or any(case.is_sample for case, _, _ in it.tests)
    assert sum(not case.is_sample for case, _, _ in it.tests) >= 10
    assert sum(program.expected_verdict != "AC" for program in it.in_role("solution")) >= 2
    assert {program.language for program in it.in_role("solution")} <= {"python", "cpp", "java"}
    assert it.package.keywords
    assert set(it.package.keywords) <= set(TOPICS)


@each_starter
def test_an_editorial_is_short_and_has_no_top_heading(slug):
    editorial = starter(slug).source("solution/solution.en.md")
    assert 60 <= len(editorial.split()) <= 350
    assert not re.match(r"#+ ", editorial)


@each_starter
def test_every_input_is_valid_and_stands_once_in_its_group(slug):
    it = starter(slug)
    assert [case.name for case, given, _ in it.tests if it.validate(given, case.validator_args) != VALID] == []
    assert len({(case.group, given) for case, given, _ in it.tests}) == len(it.tests)


@each_starter
def test_an_input_in_the_wrong_form_is_invalid(slug):
    it = starter(slug)
    good = it.tests[0][1]
    broken = ["", good[:-1], good + "\n", " " + good, "9" * 5000 + good]
    broken += [good * 2, "0" + good, "+" + good] * bool(re.match(r"\d+\s", good))
    broken += [good.replace("\n", ending) for ending in ("\r\n", " \n", "é\n", "\0\n")]
    assert [given[:200] for given in broken if it.validate(given) != INVALID] == []


@pytest.mark.parametrize(("slug", "fill", "allowed", "refused"), LIMITS)
def test_a_validator_draws_the_line_where_the_statement_does(slug, fill, allowed, refused):
    assert starter(slug).validate(fill(allowed)) == VALID
    assert starter(slug).validate(fill(refused)) == INVALID


@each_submission("accepted")
def test_an_accepted_solution_gives_every_answer(path):
    it, source = starter(path.parents[2].name), path.read_text()
    assert [case.name for case, *test in it.tests if not it.passes(source, *test, case.checker_args)] == []


@each_submission("wrong_answer")
def test_a_wrong_solution_fails_a_hidden_test(path):
    it, source = starter(path.parents[2].name), path.read_text()
    hidden = sorted((test for test in it.tests if not test[0].is_sample), key=lambda test: len(test[1]))
    assert not all(it.passes(source, *test, case.checker_args) for case, *test in hidden)


@each_starter
def test_generated_inputs_are_valid_at_any_size(slug):
    it = starter(slug)
    for seed, size in [*itertools.product(range(4), [-1, 0, 1, 2, 3, 11]), (0, 100), (0, 10**9)]:
        assert it.validate(it.generate(seed, size)) == VALID, (seed, size)


@each_starter
def test_a_generated_input_depends_on_seed_and_size_alone(slug):
    generate = starter(slug).generate
    assert generate(1, 50) == generate(1, 50)
    assert len({generate(seed, 50) for seed in range(4)}) > 1
    assert len(generate(1, 3)) < 300


@each_starter
def test_the_reference_agrees_with_a_brute_force_on_small_inputs(slug):
    it = starter(slug)
    reference, brute_force = it.source(REFERENCE), it.source(BRUTE_FORCE)
    inputs = dict.fromkeys(it.generate(10 * seed + size, size) for seed in range(4) for size in range(1, 11))
    if it.is_interactive:  # the plain strategy may run out of questions
        assert [given for given in inputs if not it.passes(reference, given, "")] == []
        assert any(it.passes(brute_force, given, "") for given in inputs)
    else:
        assert [given for given in inputs if not it.passes(brute_force, given, it.output(reference, given))] == []
