"""The judge's part of a draft."""

from typing import Any

from django.utils.translation import gettext as _

from authoring.drafting import answering, inputs, screening, trust
from authoring.drafting.desk import Desk
from authoring.drafting.drafts import CHANGED, basis_of
from authoring.drafting.sheet import Sheet
from authoring.models import CrossCheck
from authoring.snapshot import Snapshot
from authoring.turns import Steps, TurnTaking, take_turn
from judge.engine.code import ProblemFault, Sandboxes
from judge.queue.lease import Lease
from judge.station import STATION
from judge.workbench import Offers, open_workbench, site_offers

FAULT_CHARS = 4000


def cross_check(sheet: Sheet, snapshot: Snapshot, sandboxes: Sandboxes, offers: Offers) -> Steps:
    """It ends early where the model is to write a program again. A ProblemFault is the teacher's program's."""
    with open_workbench(sandboxes, snapshot.problem, snapshot.programs, offers) as bench:
        if lacking := [code for code in bench.validators if not offers(code.language)]:
            raise ProblemFault(
                _("“{name}” is in {language}, which this site lacks.").format(
                    name=lacking[0].name, language=lacking[0].language
                )
            )
        desk = Desk(sheet, snapshot, sandboxes, offers, bench)
        yield from screening.screen(desk)
        if not sheet.wants_writing:
            yield from inputs.collect(desk)
            yield from answering.answer(desk)
            trust.withhold_doubtful(sheet)


def _work(lease: Lease[CrossCheck]) -> None:
    job = lease.job
    snapshot, sheet = Snapshot.of(job.draft.problem), Sheet.model_validate(job.sheet)

    def state() -> dict[str, Any]:
        return {"sheet": sheet.model_dump(mode="json")}

    try:
        if basis_of(snapshot) != job.draft.basis:
            lease.finish(error=_(CHANGED))
        elif take_turn(lease, cross_check(sheet, snapshot, STATION, site_offers()), state):
            lease.finish(**state())
    except ProblemFault as fault:
        lease.finish(error=_("One of the problem's own programs failed. {fault}").format(fault=fault)[:FAULT_CHARS])


def _give_up(lease: Lease[CrossCheck]) -> None:
    lease.finish(error=_("The model's programs could not be run, through a fault of the site. Draft again."))


CROSS_CHECKS = TurnTaking(CrossCheck, _work, _give_up, related=("draft__problem",))
