"""The work of an explanation: rules first, then the judge's experiments, then the model's reading on top of both."""

import logging
from typing import Any

from aiassist import handover, rules
from aiassist.case import Case
from aiassist.llm.errors import ModelFailed
from aiassist.models import Explanation
from aiassist.visibility import report_for_model, why_withheld
from judge.models import Submission
from judge.queue.lease import Lease
from judge.queue.queues import Kind
from judge.reports import Report

RULES_STOOD_IN = "This explanation was written by rules instead."
OUR_FAULT = "The explanation could not be finished, through a fault of the site. Ask again."

log = logging.getLogger(__name__)


def first_fields(submission: Submission, report: Report, refusal: str) -> dict[str, Any]:
    """What the rules say. `refusal` says why no model may be asked."""
    try:
        by_rules = rules.diagnose(Case.of(submission, report)).fields()
    except Exception:  # this also runs on a verdict's way to the student, which it must not break
        log.exception("The rules failed on submission %s", submission.pk)
        return {"notice": OUR_FAULT}
    if refusal and handover.model_has_a_say(submission):
        return by_rules | {"notice": f"{refusal} {RULES_STOOD_IN}"}
    return by_rules


def work(lease: Lease[Explanation]) -> None:
    job, submission = lease.job, lease.job.submission
    handover.call_off_inquiry(job)
    if not handover.waits_for_model(job):
        lease.finish()
        return
    if why_withheld(job):
        lease.finish(notice="The submission or its problem changed before this was written. Ask again.")
        return
    from aiassist import second_opinion  # a site with no model does not pay for pydantic

    case = Case.of(submission, report_for_model(submission, job.user))
    try:
        by_model = second_opinion.diagnose(case, job.user, job.evidence)
    except ModelFailed as failure:
        lease.finish(notice=f"{failure} {RULES_STOOD_IN}")
        return
    issues = job.issues + by_model.fields()["issues"]
    lease.finish(summary=by_model.summary, issues=issues, written_by=Explanation.Writer.MODEL)


def give_up(lease: Lease[Explanation]) -> None:
    handover.call_off_inquiry(lease.job)
    lease.finish(notice=OUR_FAULT)


KIND = Kind(Explanation, work, give_up, related=("user", "submission__problem"))
