"""Have the judge run experiments on a failed attempt, and copy what they found. An AI worker runs no code itself."""

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.evidence.findings import Ending
from aiassist.hidden_lines import PER_DAY
from aiassist.inquiries import OVERRUN_SECONDS, QUEUE_SECONDS, VERDICTS
from aiassist.models import AttemptInquiry, Solve
from aiassist.repair.attempts import Attempt, Example, Remark
from aiassist.repair.examples import as_written
from aiassist.repair.feedback import with_evidence
from aiassist.steps import run_step
from aiassist.wording import run_together
from judge.models import Trial
from judge.queue import events
from judge.queue.job import Priority, Status
from judge.queue.lease import Lease, LeaseLost
from judge.queue.queues import JUDGE

JUDGE_BUSY = gettext_noop("The judge was busy or away, so the experiments on this program were not finished.")
FAULT = gettext_noop("An experiment on this program failed, through a fault of the site or of the problem.")
RATIONED = gettext_noop(
    "Some experiments need the hidden tests, and were not run: today's {lines} lines from them on this problem are "
    "taken. You get new ones at midnight."
)
_NOTICES = {Ending.RATIONED: RATIONED, Ending.FAILED: FAULT}


def can_be_examined(attempt: Attempt) -> bool:
    is_on = settings.OJ_EVIDENCE_SECONDS > 0
    return is_on and attempt.verdict in VERDICTS and Trial.objects.filter(pk=attempt.trial_id or 0).exists()


def examine(lease: Lease[Solve], attempt: Attempt, stage: str, *, by_witness: bool = False) -> tuple[Attempt, str]:
    """The attempt with its evidence, and the program with an edit that passed every test or an empty string."""
    job = lease.job
    lease.save(stage=stage)
    # A worker that takes the solve over finds the same job, so no line of the ration is spent twice.
    inquiry, _created = job.inquiries.get_or_create(
        trial_id=attempt.trial_id or 0,
        by_witness=by_witness,
        defaults={"user": job.user, "priority": Priority.BACKGROUND},
    )
    JUDGE.wake()
    seconds = QUEUE_SECONDS + settings.OJ_EVIDENCE_SECONDS + OVERRUN_SECONDS
    try:
        run_step(job, stage, lambda: _wait_for(inquiry, seconds), seconds + OVERRUN_SECONDS)
    except ObjectDoesNotExist:  # it went with its solve
        raise LeaseLost(job.key) from None
    examples = []
    if found := inquiry.counterexample:
        example = Example(found["input"], found["expected"], found["output"], "", found["validated"], not by_witness)
        examples.append(as_written(example, job))
    notices = [
        inquiry.notice,
        *(_(words).format(lines=PER_DAY) for ending, words in _NOTICES.items() if ending in inquiry.endings.values()),
    ]
    remarks = [Remark(**clue) for clue in inquiry.clues]
    return with_evidence(attempt, examples, remarks, run_together(*notices)), inquiry.mended_source


def _wait_for(inquiry: AttemptInquiry, seconds: float) -> None:
    if not events.wait_until_done(inquiry, seconds):
        # What it has found stays. A worker that still runs it loses its lease.
        unfinished = AttemptInquiry.objects.filter(pk=inquiry.pk).exclude(status=Status.DONE)
        unfinished.update(status=Status.DONE, lease_until=None, finished_at=timezone.now(), notice=_(JUDGE_BUSY))
        inquiry.refresh_from_db()
