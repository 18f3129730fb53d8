"""Pass an explanation on: from the rules to the judge's experiments, and from those to the model or to its end.

While it waits for experiments it is running, under a lease that nobody renews. So if the judge is busy or gone, the AI
worker's sweep takes it back like any other. A site with no model may have no such worker: a reader then does the same.
"""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from aiassist.inquiry_words import JUDGE_BUSY
from aiassist.llm.providers import providers
from aiassist.models import Explanation, Inquiry
from judge.engine.verdicts import Verdict
from judge.models import Submission
from judge.queue import events
from judge.queue.job import Status
from judge.queue.queues import AI, JUDGE

NOTHING_TO_ADD = (Verdict.RJ, Verdict.SE)  # the guard's reason is whole, and a system error is not in the program


def model_has_a_say(submission: Submission) -> bool:
    return bool(providers()) and submission.verdict not in NOTHING_TO_ADD


def waits_for_model(job: Explanation) -> bool:
    return model_has_a_say(job.submission) and not job.notice


def wait_for(inquiry: Inquiry) -> None:
    _move(inquiry.explanation, status=Status.RUNNING, lease_until=inquiry.due_at)
    JUDGE.wake()


def go_on(job: Explanation) -> None:
    if waits_for_model(job):
        _move(job, status=Status.QUEUED, lease_until=None)
        AI.wake()
    else:
        _move(job, status=Status.DONE, lease_until=None, finished_at=timezone.now())


def go_on_if_overdue(job: Explanation) -> None:
    with_the_model = job.attempt or (job.status == Status.QUEUED and waits_for_model(job))
    if not (job.done or with_the_model) and job.evidence and job.evidence.due_at < timezone.now():
        call_off_inquiry(job)
        go_on(job)


def call_off_inquiry(job: Explanation) -> None:
    """What it has found stays. A worker that still runs it loses its lease."""
    if job.evidence:
        ending = {"status": Status.DONE, "lease_until": None, "finished_at": timezone.now(), "notice": JUDGE_BUSY}
        _unfinished(Inquiry.objects.filter(explanation=job)).update(**ending)
        job.evidence.refresh_from_db()


def _move(job: Explanation, **fields: Any) -> None:
    """Unless an AI worker has taken it over."""
    if _unfinished(Explanation.objects.filter(pk=job.pk, attempt=0)).update(**fields):
        vars(job).update(fields)
        events.publish(job)


def _unfinished(jobs: QuerySet[Any]) -> QuerySet[Any]:
    return jobs.exclude(status=Status.DONE)
