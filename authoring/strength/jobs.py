"""Start a measurement of test strength, and work on it in turns."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from authoring.models import Strength
from authoring.snapshot import Snapshot
from authoring.starting import locked_problem, make_room
from authoring.strength.findings import CannotRun, Findings
from authoring.strength.measuring import measure
from authoring.strength.offers import ground_of
from authoring.strength.witnesses import is_by_a_model
from authoring.turns import TurnTaking, take_turn
from judge import availability
from judge.engine.edits.dialects import DIALECTS
from judge.errors import Unavailable
from judge.queue.job import Priority, Status
from judge.queue.lease import Lease
from judge.queue.queues import JUDGE
from judge.station import STATION
from judge.workbench import is_reference, language_to_run, site_offers
from problems.models import Problem, Program

USUAL_SECONDS, FEWEST_SECONDS, MOST_SECONDS = 60, 5, 900
ERROR_CHARS = 10_000
CHANGED = gettext_noop("The problem was changed while this ran. Start it again.")
REPLACED = gettext_noop("A later measurement took its place.")
NO_REFERENCE = gettext_noop(
    "This needs a reference solution in Python, C, C++ or Java, in a language that the site offers."
)


def references_of(snapshot: Snapshot) -> list[Program]:
    """Those that can be mutated. A model's come last, and before them Java, which starts a JVM for each try."""
    offers = site_offers()
    usable = (it for it in snapshot.programs if is_reference(it) and it.language in DIALECTS)
    return sorted(
        (it for it in usable if offers(language_to_run(it.language, offers))),
        key=lambda it: (is_by_a_model(it.name), it.language == "java"),
    )


@transaction.atomic
def start(user: User, problem: Problem, solution: str = "", seconds: int = USUAL_SECONDS) -> Strength:
    """One that is under way with the same wishes, for the problem as it stands, is returned in place of a new one."""
    present = locked_problem(user, problem.pk, _("measure the strength of its tests"))
    if not FEWEST_SECONDS <= seconds <= MOST_SECONDS:
        raise ValidationError(
            {
                "seconds": _("Allow from {fewest_seconds} to {most_seconds} seconds.").format(
                    fewest_seconds=FEWEST_SECONDS, most_seconds=MOST_SECONDS
                )
            }
        )
    if not availability.offered_languages():
        raise Unavailable(_("This site cannot judge yet. {trouble}").format(trouble=availability.trouble()))
    if not (snapshot := Snapshot.of(present)).tests:
        raise ValidationError({"problem": _("This problem has no tests yet.")})
    if not (references := references_of(snapshot)):
        raise ValidationError({"problem": _(NO_REFERENCE)})
    if not (reference := next((it for it in references if solution in ("", str(it))), None)):
        raise ValidationError({"solution": _("Choose one of: {names}.").format(names=", ".join(map(str, references)))})
    wishes = {"basis": snapshot.basis, "solution": str(reference), "seconds": seconds}
    unfinished = present.strengths.exclude(status=Status.DONE)
    if job := unfinished.filter(**wishes).first():
        return job
    unfinished.update(
        status=Status.DONE, finished_at=timezone.now(), lease_until=None, stage="Failed", error=_(REPLACED)
    )
    make_room(present.strengths)
    JUDGE.wake()
    state = _state(Findings(program_id=reference.pk))
    return present.strengths.create(
        user=user, priority=Priority.BACKGROUND, ground=ground_of(snapshot), **wishes, **state
    )


def _work(lease: Lease[Strength]) -> None:
    job = lease.job
    snapshot, findings = Snapshot.of(job.problem), Findings.model_validate(job.findings)
    try:
        if snapshot.basis != job.basis:
            raise CannotRun(_(CHANGED))
        if take_turn(lease, measure(findings, snapshot, job.seconds, STATION, site_offers()), lambda: _state(findings)):
            lease.finish(stage="Done", **_state(findings))
    except CannotRun as reason:
        lease.finish(stage="Failed", error=str(reason)[:ERROR_CHARS])


def _state(findings: Findings) -> dict[str, Any]:
    return {"findings": findings.model_dump(mode="json")}


def _give_up(lease: Lease[Strength]) -> None:
    lease.finish(stage="Failed", error=_("This could not be finished, through a fault of the site. Start it again."))


STRENGTHS = TurnTaking(Strength, _work, _give_up, related=("problem",))
