"""A problem's version: a hash of everything that decides a verdict."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.db.models import Model

from problems.models import Problem, Program, Test
from problems.soundness import REFEREES

JUDGING_FIELDS = (
    "time_limit_ms",
    "memory_limit_mb",
    "output_limit_mb",
    "comparison",
    "case_sensitive",
    "absolute_tolerance",
    "relative_tolerance",
)
# These count only where they are set, so that a problem which uses none of them has the same version without them.
OPTIONS: dict[type[Model], tuple[str, ...]] = {
    Problem: ("stop_at_failure", "groups", "time_factors", "frames", "signature", "languages"),
    Test: ("group", "weight", "checker_args", "validator_args"),
    Program: ("protocol", "files"),
}
DEFAULTS = {
    model: {field.name: field.get_default() for field in model._meta.fields if field.name in names}
    for model, names in OPTIONS.items()
}


class TestRow(NamedTuple):
    is_sample: bool
    input_hash: str
    answer_hash: str
    group: str
    weight: float
    checker_args: str


def tests_of(problem: Problem) -> list[TestRow]:
    return list(map(TestRow._make, problem.tests.values_list(*TestRow._fields)))


def referees_of(problem: Problem) -> list[Program]:
    """The checker and the interactor. Only a problem whose comparison asks for one pays for a query."""
    if problem.comparison not in REFEREES:
        return []
    return list(problem.programs.filter(role__in=REFEREES))


def options_set(model: type[Model], values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: values[name] for name, usual in DEFAULTS[model].items() if values.get(name, usual) != usual}


def version_of(
    problem: Problem, tests: Iterable[TestRow] | None = None, referees: Iterable[Program] | None = None
) -> str:
    rows = [
        (test.input_hash, test.answer_hash, *filter(None, [options_set(Test, test._asdict())]))
        for test in (tests_of(problem) if tests is None else tests)
    ]
    options = options_set(Problem, vars(problem))
    for referee in referees_of(problem) if referees is None else referees:
        options[referee.role] = [referee.language, referee.source, referee.protocol, referee.files]
    rules = [*(getattr(problem, name) for name in JUDGING_FIELDS), *filter(None, [options])]
    return hashlib.sha256(json.dumps([rules, rows], sort_keys=True).encode()).hexdigest()
