"""The work of an explanation: rules first, then the model's reading on top of them."""

from aiassist import rules
from aiassist.case import Case
from aiassist.diagnosis import Diagnosis
from aiassist.llm.errors import ModelFailed
from aiassist.llm.providers import providers
from aiassist.models import Explanation
from aiassist.policy import offers
from aiassist.visibility import basis_of, report_for_model
from judge.engine.verdicts import Verdict
from judge.queue.lease import Lease
from judge.queue.queues import Kind
from judge.reports import report_for

RULES_STOOD_IN = "This explanation was written by rules instead."
NOTHING_TO_ADD = (Verdict.RJ, Verdict.SE)  # the guard's reason is whole, and a system error is not in the program


def work(lease: Lease[Explanation]) -> None:
    job, submission = lease.job, lease.job.submission
    report = report_for(submission, job.user)
    if job.basis != basis_of(submission, report) or not offers(job.user, submission.problem).explanation:
        lease.finish(notice="The submission or its problem changed before this was written. Ask again.")
        return
    by_rules = rules.diagnose(Case.of(submission, report))
    if job.notice or not providers() or submission.verdict in NOTHING_TO_ADD:
        lease.finish(**by_rules.fields(), notice=job.notice and f"{job.notice} {RULES_STOOD_IN}")
        return
    from aiassist import second_opinion  # a site with no model does not pay for pydantic

    lease.save(**by_rules.fields())  # something to read while the model thinks
    try:
        by_model = second_opinion.diagnose(Case.of(submission, report_for_model(submission, job.user)))
    except ModelFailed as failure:
        lease.finish(notice=f"{failure} {RULES_STOOD_IN}")
        return
    both = Diagnosis(by_model.summary, by_rules.issues + by_model.issues)
    lease.finish(**both.fields(), written_by=Explanation.Writer.MODEL)


def give_up(lease: Lease[Explanation]) -> None:
    lease.finish(notice="The explanation could not be finished, through a fault of the site. Ask again.")


KIND = Kind(Explanation, work, give_up, related=("user", "submission__problem"))
