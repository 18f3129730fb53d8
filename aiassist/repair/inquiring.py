"""The work of an attempt's inquiry, on the judge queue: run the experiments, and write down what each shows."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist import hidden_lines
from aiassist.case import Case
from aiassist.evidence.findings import Clue, Counterexample
from aiassist.evidence.scene import Scene
from aiassist.evidence.setting import open_scene
from aiassist.inquiry_saving import Fields, Row, save_findings, stored_example
from aiassist.llm.replies import storable_text
from aiassist.models import AttemptInquiry
from aiassist.repair.attempts import Remark
from aiassist.repair.examining import FAULT
from aiassist.visibility import report_for_model, why_withheld
from aiassist.wording import localized
from judge.queue.lease import Lease
from judge.queue.queues import Kind
from judge.station import STATION
from problems.versions import version_of

CHANGED = gettext_noop("The problem has changed since this verdict, so no experiments were run.")


def work(lease: Lease[AttemptInquiry]) -> None:
    job, trial = lease.job, lease.job.trial
    case = Case.of(trial, report_for_model(trial, job.user))
    with open_scene(STATION, trial, case.report, settings.OJ_EVIDENCE_SECONDS) as scene:
        # Asked only now, so that no edit of the problem can slip in before the scene is set.
        if trial.problem_version != version_of(trial.problem) or why_withheld(job.solve):
            return lease.finish(notice=_(CHANGED))
        if job.by_witness:
            return lease.finish(**_compared(scene, job.solve.witness or {}))
        _experiment(lease, scene, case)
        return lease.finish()  # before the sandboxes are closed, which the solve need not wait for


def give_up(lease: Lease[AttemptInquiry]) -> None:
    lease.finish(notice=_(FAULT))


def _experiment(lease: Lease[AttemptInquiry], scene: Scene, case: Case) -> None:
    from aiassist.evidence.inquiry import inquire  # only a judge worker pays for the parsers

    job = lease.job
    example = job.counterexample and Counterexample(**job.counterexample)

    def with_clue(row: Row, clue: Clue, proved: bool) -> Fields:
        remark = Remark(storable_text(localized(clue.message)), case.real_line(clue.line), proved)
        return {"clues": [*row["clues"], asdict(remark)]}

    steps = inquire(scene, lambda: hidden_lines.reserve(lease), set(job.endings), example)
    save_findings(lease, case, steps, with_clue)


def _compared(scene: Scene, witness: dict[str, Any]) -> dict[str, Any]:
    from aiassist.repair.comparing import Unreliable, first_disagreement

    try:
        found = first_disagreement(scene, **witness)
    except Unreliable as fault:
        return {"notice": str(fault)}
    return {"counterexample": found and stored_example(found)}


KIND = Kind(AttemptInquiry, work, give_up, related=("user", "trial__problem", "solve__user", "solve__problem"))
