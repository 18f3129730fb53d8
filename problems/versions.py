"""A problem's version: a hash of everything that decides a verdict."""

import hashlib
import json
from collections.abc import Iterable
from typing import NamedTuple

from problems.models import Problem

JUDGING_FIELDS = (
    "time_limit_ms",
    "memory_limit_mb",
    "output_limit_mb",
    "comparison",
    "case_sensitive",
    "absolute_tolerance",
    "relative_tolerance",
)


class TestRow(NamedTuple):
    is_sample: bool
    input_hash: str
    answer_hash: str


def tests_of(problem: Problem) -> list[TestRow]:
    return list(map(TestRow._make, problem.tests.values_list(*TestRow._fields)))


def version_of(problem: Problem, tests: Iterable[TestRow] | None = None) -> str:
    hashes = [(test.input_hash, test.answer_hash) for test in (tests_of(problem) if tests is None else tests)]
    rules = [getattr(problem, name) for name in JUDGING_FIELDS]
    return hashlib.sha256(json.dumps([rules, hashes]).encode()).hexdigest()
