"""A job's findings as a teacher sees them, on the page and in the API."""

from dataclasses import dataclass

from authoring.models import Strength
from authoring.snapshot import Snapshot
from authoring.strength.findings import Catch, Findings, Survivor
from authoring.strength.offers import ground_of
from problems.testdata import preview

SHOWN_BYTES = 2000
TELLING_INPUTS = 100  # after fewer, and with more to try, nothing suggests that a survivor is equivalent


@dataclass(frozen=True)
class Mutant:
    line: int
    kind: str
    description: str
    before: str  # the line is `before + old + after` in the reference, and `before + new + after` in the mutant
    old: str
    new: str
    after: str
    inputs_tried: int
    verdict: str | None  # on the offered test


@dataclass(frozen=True)
class Offer:
    number: int
    origin: str
    input: str
    answer: str
    truncated: bool
    input_bytes: int
    groups: list[str]
    added: bool
    catches: list[Mutant]
    reaches: list[str]


@dataclass(frozen=True)
class Report:
    outdated: bool  # anything about the problem has changed, if only by an added test
    stale: bool  # its offers can no longer be accepted
    spent_seconds: float
    mutants: dict[str, int]
    tries: int
    inputs_tried: int
    offers: list[Offer]
    possibly_equivalent: list[Mutant]
    not_searched: list[Mutant]
    notes: list[str]


def report_of(job: Strength) -> Report:
    findings, snapshot = Findings.model_validate(job.findings), Snapshot.of(job.problem)
    present, catches = {test.input_hash for test in snapshot.tests}, findings.best_catches()
    caught = {mutant for catch in catches for mutant in catch.verdicts}
    others = [it for mutant, it in findings.survivors.items() if mutant not in caught]
    return Report(
        outdated=job.basis != snapshot.basis,
        stale=job.ground != ground_of(snapshot),
        spent_seconds=round(findings.spent_seconds, 1),
        mutants={"total": len(findings.fates), **findings.counts()},
        tries=findings.tries,
        inputs_tried=findings.inputs,
        offers=[_offer(number, it, findings, it.input_hash in present) for number, it in enumerate(catches, 1)],
        possibly_equivalent=_in_order([_mutant(it) for it in others if _is_searched(it)]),
        not_searched=_in_order([_mutant(it) for it in others if not _is_searched(it)]),
        notes=list(findings.notes.values()),
    )


def _is_searched(survivor: Survivor) -> bool:
    return survivor.inputs_tried >= (1 if survivor.searched else TELLING_INPUTS)


def _offer(number: int, catch: Catch, findings: Findings, added: bool) -> Offer:
    given, answer = preview(catch.input_hash, SHOWN_BYTES), preview(catch.answer_hash, SHOWN_BYTES)
    mutants = _in_order([_mutant(findings.survivors[mutant], verdict) for mutant, verdict in catch.verdicts.items()])
    groups, truncated = list(filter(None, catch.groups)), given.truncated or answer.truncated
    shown = catch.origin, given.text, answer.text, truncated, catch.input_bytes
    return Offer(number, *shown, groups, added, mutants, list(map(str, catch.edges)))


def _mutant(survivor: Survivor, verdict: str | None = None) -> Mutant:
    return Mutant(**survivor.model_dump(mode="json", exclude={"searched", "timeouts"}), verdict=verdict)


def _in_order(mutants: list[Mutant]) -> list[Mutant]:
    return sorted(mutants, key=lambda mutant: (mutant.line, len(mutant.before), mutant.new))
