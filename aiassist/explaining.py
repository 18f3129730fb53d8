"""The work of an explanation: rules first, then the model's reading on top of them."""

import logging
from typing import Any

from django.utils import timezone

from aiassist import rules
from aiassist.case import Case
from aiassist.llm.errors import ModelFailed
from aiassist.llm.providers import providers
from aiassist.models import Explanation
from aiassist.policy import offers
from aiassist.visibility import basis_of, report_for_model
from judge.engine.verdicts import Verdict
from judge.models import Submission
from judge.queue.job import Status
from judge.queue.lease import Lease
from judge.queue.queues import Kind
from judge.reports import Report, report_for

RULES_STOOD_IN = "This explanation was written by rules instead."
OUR_FAULT = "The explanation could not be finished, through a fault of the site. Ask again."
NOTHING_TO_ADD = (Verdict.RJ, Verdict.SE)  # the guard's reason is whole, and a system error is not in the program

log = logging.getLogger(__name__)


def first_fields(submission: Submission, report: Report, refusal: str) -> dict[str, Any]:
    """A new row, which is done already unless a model will be asked. `refusal` says why none may be."""
    done = {"status": Status.DONE, "finished_at": timezone.now()}
    try:
        by_rules = rules.diagnose(Case.of(submission, report)).fields()
    except Exception:  # this also runs on a verdict's way to the student, which it must not break
        log.exception("The rules failed on submission %s", submission.pk)
        return done | {"notice": OUR_FAULT}
    if not providers() or submission.verdict in NOTHING_TO_ADD:
        return by_rules | done
    return by_rules | done | {"notice": f"{refusal} {RULES_STOOD_IN}"} if refusal else by_rules


def work(lease: Lease[Explanation]) -> None:
    job, submission = lease.job, lease.job.submission
    report = report_for(submission, job.user)
    if job.basis != basis_of(submission, report) or not offers(job.user, submission.problem).explanation:
        lease.finish(notice="The submission or its problem changed before this was written. Ask again.")
        return
    from aiassist import second_opinion  # a site with no model does not pay for pydantic

    try:
        by_model = second_opinion.diagnose(Case.of(submission, report_for_model(submission, job.user)), job.user)
    except ModelFailed as failure:
        lease.finish(notice=f"{failure} {RULES_STOOD_IN}")
        return
    issues = job.issues + by_model.fields()["issues"]
    lease.finish(summary=by_model.summary, issues=issues, written_by=Explanation.Writer.MODEL)


def give_up(lease: Lease[Explanation]) -> None:
    lease.finish(notice=OUR_FAULT)


KIND = Kind(Explanation, work, give_up, related=("user", "submission__problem"))
