"""Collect the inputs of a draft, and have them validated."""

import io

from django.utils.translation import gettext as _

from authoring.adding import misfit
from authoring.drafting.desk import TEXT_CHARS, Desk
from authoring.drafting.sheet import Candidate, Part, State
from authoring.turns import Steps
from judge.engine.code import ProblemFault
from problems import store
from problems.testdata import store_test_text

# Most are small: there a brute force finishes, and a person can read a disagreement.
SIZES = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 10, 10, 12, 15, 20, 30, 50, 100, 300, 1000, 10_000)


def collect(desk: Desk) -> Steps:
    sheet = desk.sheet
    known = {it.input_hash for it in desk.snapshot.tests} | {it.input_hash for it in sheet.candidates}
    for index in range(sheet.inputs_tried, len(sheet.edges) + len(SIZES) * sheet.usable(Part.GENERATOR)):
        try:
            candidate = _candidate(desk, index)
        except ProblemFault as fault:
            sheet.notes.append(_("The generator was not run on larger sizes. {fault}").format(fault=fault))
            sheet.inputs_tried = len(sheet.edges) + len(SIZES)
            return
        if candidate.input_hash not in known:
            known.add(candidate.input_hash)
            validate(desk, candidate)
            sheet.candidates.append(candidate)
        sheet.inputs_tried += 1
        yield _("Validating the inputs")


def generated(desk: Desk, number: int) -> Candidate:
    """Raises ProblemFault."""
    seed, size = number + 1, SIZES[number]
    input_hash = store_test_text(io.BytesIO(desk.generate(seed, size)))
    return Candidate(name=f"seed-{seed}-size-{size}", input_hash=input_hash, generated=True)


def validate(desk: Desk, candidate: Candidate) -> None:
    """Each group may have its own arguments for the validators, and an input may suit only some."""
    given = store.path(candidate.input_hash)
    if fault := misfit(desk.snapshot.problem, given):
        candidate.state, candidate.reason = State.INVALID, fault[:TEXT_CHARS]
        return
    objections = {
        args: next(filter(None, (desk.bench.objection_of(it, given, args) for it in desk.validators)), "")
        for args in dict.fromkeys(place.validator_args for place in desk.places)
    }
    candidate.groups = [place.group for place in desk.places if not objections[place.validator_args]]
    if not candidate.groups:
        candidate.state, candidate.reason = State.INVALID, objections.popitem()[1][:TEXT_CHARS]


def _candidate(desk: Desk, index: int) -> Candidate:
    if index >= len(edges := desk.sheet.edges):
        return generated(desk, index - len(edges))
    return Candidate(name=f"edge-{index + 1}", input_hash=store_test_text(io.BytesIO(edges[index].encode())))
