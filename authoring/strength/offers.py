"""The tests that a finished job offers, and adding one to the problem."""

import hashlib
import json
from dataclasses import astuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from authoring.adding import add_tests
from authoring.models import Strength
from authoring.snapshot import Snapshot
from authoring.starting import locked_problem
from authoring.strength.findings import Findings
from authoring.strength.places import places_in
from judge.workbench import is_reference
from problems.holding import holding
from problems.models import Program, Test
from problems.versions import version_of

STALE = gettext_noop(
    "The problem's limits, comparison, groups or programs have changed since this test was found, so it may no longer "
    "be valid or right. Measure the test strength again."
)


def ground_of(snapshot: Snapshot) -> str:
    """A hash of all that makes an offer valid and its answer right. Other tests may come and go."""
    programs = sorted(
        json.dumps([it.role, it.language, it.source, it.protocol, it.files], sort_keys=True)
        for it in snapshot.programs
        if it.role != Program.Role.SOLUTION or is_reference(it)
    )
    places = [astuple(place)[:3] for place in places_in(snapshot)]
    return hashlib.sha256(json.dumps([version_of(snapshot.problem, []), programs, places]).encode()).hexdigest()


@transaction.atomic
def accept(user: User, job: Strength, number: int, group: str = "") -> Test:
    """Add an offer, by its number from 1, as a hidden test. The group may be left out where only one fits.

    The test has no id where it waits in a change.
    """
    problem = locked_problem(user, job.problem_id, _("add tests to it"))
    offers = Findings.model_validate(job.findings).best_catches()
    if not job.done or not 1 <= number <= len(offers):
        raise ValidationError({"offer": _("There is no such offer.") if job.done else _("Wait until the job is done.")})
    offer, snapshot = offers[number - 1], Snapshot.of(problem)
    if ground_of(snapshot) != job.ground:
        raise ValidationError({"offer": _(STALE)})
    if any(test.input_hash == offer.input_hash for test in snapshot.tests):
        raise ValidationError({"offer": _("The problem already has this test.")})
    group = group or (offer.groups[0] if len(offer.groups) == 1 else "")
    if group not in offer.groups:
        fitting = _("Choose a group in which this test is valid: {names}.").format(names=", ".join(offer.groups))
        raise ValidationError({"group": fitting if problem.groups else _("This problem has no groups.")})
    with holding(user, problem, "edit") as hold:
        [test] = add_tests(snapshot, [(f"strength-{offer.input_hash[:8]}", offer.input_hash, offer.answer_hash)], group)
    if hold.change:
        test.pk = None
    return test
