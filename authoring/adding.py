"""Add to a problem the tests that a tool has offered and its teacher has chosen."""

from collections.abc import Sequence
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.translation import gettext as _

from authoring.snapshot import Snapshot
from authoring.strength.places import places_in
from problems.models import Problem, Test
from problems.packages.signature import parse_signature
from problems.packages.values import faults_of_answer, faults_of_arguments


def misfit(problem: Problem, given: Path | None = None, answer: Path | None = None) -> str:
    """Why a function problem cannot have this in a test. Python takes and returns what other languages cannot."""
    if not problem.signature:
        return ""
    signature = parse_signature(problem.signature)
    faults = faults_of_arguments(signature, given.read_bytes()) if given else []
    faults += faults_of_answer(signature, answer.read_bytes()) if answer else []
    return next(iter(faults), "")


def add_tests(snapshot: Snapshot, offered: Sequence[tuple[str, str, str]], group: str = "") -> list[Test]:
    """Each is a name and the hashes of its input and answer, and becomes a hidden test.

    Call this in a transaction that has locked the problem, inside `problems.holding.holding`.
    """
    problem, places = snapshot.problem, {place.group: place for place in places_in(snapshot)}
    if group not in places:
        advice = (
            _("Choose one of the groups: {names}.").format(names=", ".join(places))
            if problem.groups
            else _("This problem has no groups.")
        )
        raise ValidationError({"group": advice})
    # With the rest of their group, since a group is judged before those that need it.
    first = max(test.position for test in snapshot.tests if test.group == group) + 1
    problem.tests.filter(position__gte=first).update(position=F("position") + len(offered))
    problem.save(update_fields=["updated_at"])  # so that an editor that is open elsewhere notices
    return [
        problem.tests.create(name=name, position=position, input_hash=given, answer_hash=answer, **vars(places[group]))
        for position, (name, given, answer) in enumerate(offered, first)
    ]
