"""Read a job's steps. Whoever reads them first ends those whose worker no longer holds the job."""

from django.apps import apps
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from aiassist.models import Trace, TracedStep
from aiassist.tracing import INTERRUPTED, end_step
from judge.queue.job import Job, Status


def steps_of(job: Job) -> list[TracedStep]:
    """Those that the job ran itself. Its asker may see their names, times and failures, and nothing else."""
    return _settled(TracedStep.objects.filter(trace__kind=job._meta.label_lower, trace__job_id=job.pk, job_key=job.key))


def whole_steps_of(trace: Trace) -> list[TracedStep]:
    """With their requests. The caller found the trace through `visible_to`."""
    return _settled(trace.steps.prefetch_related("requests"))


def _settled(steps: QuerySet[TracedStep]) -> list[TracedStep]:
    found = list(steps)
    running = [step for step in found if not step.end_event]
    lost = {hold for hold in {(step.job_key, step.attempt) for step in running} if not _is_held(*hold)}
    for step in running:
        if (step.job_key, step.attempt) in lost:
            end_step(step, _(INTERRUPTED))
    return list(steps.all()) if lost else found


def _is_held(job_key: str, attempt: int) -> bool:
    label, _colon, job_id = job_key.partition(":")
    return apps.get_model(label)._default_manager.filter(pk=job_id, attempt=attempt, status=Status.RUNNING).exists()
