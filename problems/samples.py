"""A problem's samples, as its statement shows them."""

from dataclasses import dataclass

from problems.models import Comparison, Problem
from problems.testdata import preview

SAMPLE_BYTES = 64 << 10


@dataclass(frozen=True)
class Sample:
    input: str
    answer: str
    truncated: bool


def samples_of(problem: Problem) -> list[Sample]:
    if problem.comparison == Comparison.INTERACTOR:
        return []  # their inputs are the interactor's, and mean nothing to a student
    hashes = problem.tests.filter(is_sample=True).values_list("input_hash", "answer_hash")
    pairs = [(preview(given, SAMPLE_BYTES), preview(answer, SAMPLE_BYTES)) for given, answer in hashes]
    return [Sample(given.text, answer.text, given.truncated or answer.truncated) for given, answer in pairs]
