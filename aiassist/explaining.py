"""The work of an explanation: rules, the judge's experiments, the model's reading of both, and a trial of its fix."""

import logging
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.locales import active_locale
from aiassist import handover, hidden_lines, inquiries, proving, rules
from aiassist.case import Case
from aiassist.diagnosis import Proving
from aiassist.knowledge.citing_explanations import Passage, passages_for
from aiassist.llm.errors import ModelFailed
from aiassist.models import Explanation
from aiassist.visibility import report_for_model, why_withheld
from aiassist.wording import localized, run_together
from judge.models import Submission
from judge.queue.lease import Lease
from judge.queue.queues import Kind
from judge.reports import Report, report_for

RULES_STOOD_IN = gettext_noop("This explanation was written by rules instead.")
CHANGED = gettext_noop("The submission or its problem changed before this was written. Ask again.")
OUR_FAULT = gettext_noop("The explanation could not be finished, through a fault of the site. Ask again.")

log = logging.getLogger(__name__)


def first_fields(submission: Submission, report: Report, refusal: str) -> dict[str, Any]:
    """What the rules say. `refusal` says why no model may be asked."""
    try:
        by_rules = rules.diagnose(Case.of(submission, report)).fields()
    except Exception:  # this also runs on a verdict's way to the student, which it must not break
        log.exception("The rules failed on submission %s", submission.pk)
        return {"notice": _(OUR_FAULT)}
    if refusal and handover.model_has_a_say(submission):
        return by_rules | {"notice": run_together(refusal, _(RULES_STOOD_IN))}
    return by_rules


def summary_of(job: Explanation) -> str:
    """In the active language where rules wrote it. A model's would take another request."""
    if job.written_by == Explanation.Writer.MODEL or job.locale == active_locale() or not job.summary:
        return job.summary
    return localized(rules.diagnose(Case.of(job.submission, report_for(job.submission, job.user))).summary)


def work(lease: Lease[Explanation]) -> None:
    job, submission = lease.job, lease.job.submission
    handover.call_off_inquiry(job)
    if not handover.waits_for_model(job):
        return _finish(lease)
    if why_withheld(job):
        return _finish(lease, notice=_(CHANGED))
    case = Case.of(submission, report_for_model(submission, job.user))
    if job.written_by != Explanation.Writer.MODEL:  # or a worker died while it proved
        try:
            lease.save(**_by_model(job, case, _cite(lease)))
        except ModelFailed as failure:
            return _finish(lease, notice=run_together(str(failure), _(RULES_STOOD_IN)))
    if job.proving != Proving.PENDING:
        return _finish(lease)
    return _finish(lease, proving=proving.prove(lease, case))


def give_up(lease: Lease[Explanation]) -> None:
    handover.call_off_inquiry(lease.job)
    _finish(lease, notice=_(OUR_FAULT))


def could_say_more(job: Explanation) -> bool:
    """Whether a finished explanation lacks something that a new one could have."""
    if job.notice or job.proving == Proving.UNJUDGED or inquiries.could_find_more(job):
        return True
    return job.proving == Proving.RATIONED and hidden_lines.left_today(job.user, job.submission.problem) != 0


def _cite(lease: Lease[Explanation]) -> list[Passage]:
    """They are saved before the model is asked, and stay if it fails."""
    try:
        passages = passages_for(lease.job)
    except Exception:  # the model can do without them, and the reader's own request tries again
        log.exception("The library could not be searched for explanation %s", lease.job.pk)
        return []
    lease.save(citations=[passage.stored for passage in passages])
    return passages


def _by_model(job: Explanation, case: Case, passages: list[Passage]) -> dict[str, Any]:
    from aiassist import second_opinion  # a site with no model does not pay for pydantic

    refusal = proving.obstacle(job, case)
    fields = asdict(second_opinion.diagnose(job, case, with_fix=refusal is None, passages=passages))
    if used := fields.pop("notes"):
        fields["citations"] = [it.stored | {"used": number in used} for number, it in enumerate(passages, 1)]
    plan = proving.plan(fields["issues"], fields["edits"], case.source, refusal)
    fields |= {"issues": job.issues + fields["issues"], "written_by": Explanation.Writer.MODEL}
    return fields | {"proving": plan, "edits": fields["edits"] if plan == Proving.PENDING else {}}


def _finish(lease: Lease[Explanation], **fields: Any) -> None:
    cut_short = {"proving": Proving.UNJUDGED} if lease.job.proving == Proving.PENDING else {}
    lease.finish(edits={}, reserved=False, **cut_short | fields)


KIND = Kind(Explanation, work, give_up, related=("user", "submission__problem", "submission__user"))
