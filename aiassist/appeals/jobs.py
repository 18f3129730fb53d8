"""The work of an appeal's jobs. A job that does not finish says why, and leaves no result for the failed step."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist import prompting
from aiassist.appeals.asking import QUESTIONS
from aiassist.appeals.dossier import Dossier, locked
from aiassist.appeals.evidence import gather, state_of
from aiassist.appeals.records import STEPS, Hashes, find, handed_to, keep
from aiassist.appeals.remedies import carry_out
from aiassist.llm.client import ask, asking_step
from aiassist.llm.errors import TOO_SLOW, ModelFailed
from aiassist.models import Gathering, Hearing
from aiassist.models.appeals import AppealJob
from aiassist.steps import StepTimedOut, run_steps
from aiassist.wording import run_together
from judge.engine.verdicts import Verdict
from judge.queue.lease import Lease
from judge.queue.queues import Kind
from judge.reports import report_for

CHANGED = gettext_noop("The problem or the case changed while this step was under way.")
SIDES = ("defence", "challenge")


def _gather(lease: Lease[Gathering]) -> None:
    job = lease.job
    with _holding(lease) as dossier:
        _check_unchanged(dossier, job.inputs["problem"], job.holds_hidden)
    given, frozen = handed_to(job.appeal, "evidence", job.inputs), copy(dossier.appeal.submission)
    frozen.results = given["results"].tests
    seen = next((test for test in report_for(frozen, job.user).tests if test.verdict != Verdict.AC), None)
    evidence = gather(dossier.problem, job.holds_hidden, seen, **given)
    with _holding(lease) as dossier:
        _check_unchanged(dossier, job.inputs["problem"], job.holds_hidden)
        keep(job.appeal, "evidence", job.inputs, evidence, job.user.username, hidden=job.holds_hidden)
        lease.finish()


def _hear(lease: Lease[Hearing]) -> None:
    job, known = lease.job, dict(lease.job.inputs)
    if job.step == "proposal":
        return _draft(lease)
    for steps in (SIDES, ("recommendation",)):
        results = _ask(lease, [step for step in steps if not find(job.appeal, step, known)], known)
        with _holding(lease):
            for step, result in results.items():
                if not isinstance(result, Exception):
                    keep(job.appeal, step, known, result, job.user.username, hidden=job.holds_hidden)
        _check_answered(results)
        known |= {step: record.content_hash for step in steps if (record := find(job.appeal, step, known))}
    return lease.finish()


def _draft(lease: Lease[Hearing]) -> None:
    job = lease.job
    _check_answered(results := _ask(lease, ["proposal"], job.inputs))
    brief = job.appeal.records.filter(content_hash=job.inputs["brief"]).latest("id")
    # Together or not at all: a proposal that cannot be carried out must not stand in the way of the next.
    with _holding(lease) as dossier:
        _check_unchanged(dossier, brief.inputs["problem"], True)
        if any(dossier.hashes.get(step) != brief.inputs[step] for step in ("cause", "evidence")):
            raise ValidationError(_(CHANGED))
        source = keep(job.appeal, "proposal", job.inputs, results["proposal"], job.user.username, hidden=True)
        carry_out(dossier, results["proposal"], source)
        lease.finish()


def _ask(lease: Lease[Hearing], steps: list[str], known: Hashes) -> dict[str, Any]:
    """All at once. The result of each, or its exception."""
    job, asking = lease.job, []
    with _holding(lease) as dossier, prompting.about(dossier.problem):
        for step in steps:
            it = QUESTIONS[step](**handed_to(job.appeal, step, known))
            work = functools.partial(ask, job.user, it.messages, it.read, it.tokens, it.schema)
            asking.append(asking_step(STEPS[step].title, work))
    return dict(zip(steps, run_steps(job, *asking).values(), strict=True))


def _check_answered(results: dict[str, Any]) -> None:
    failures = []
    for step, result in results.items():
        if isinstance(result, ModelFailed | StepTimedOut):
            why = TOO_SLOW if isinstance(result, StepTimedOut) else result
            failures.append(_("{step} failed. {why}").format(step=STEPS[step].title, why=why))
        elif isinstance(result, Exception):
            raise result
    if failures:
        raise ValidationError(failures)


def _check_unchanged(dossier: Dossier, state: str, manages: bool) -> None:
    if state_of(dossier.problem, manages) != state:
        raise ValidationError(_(CHANGED))


@contextlib.contextmanager
def _holding(lease: Lease[Any]) -> Iterator[Dossier]:
    """The case, locked, if the job is still this worker's and its teacher still has the access that it began with."""
    job: AppealJob = lease.job
    with transaction.atomic():
        job.user = type(job.user).objects.get(pk=job.user_id)
        dossier = locked(job.user, job.appeal)
        lease.save(error="")
        if job.holds_hidden != dossier.manages_problem and (job.holds_hidden or isinstance(job, Gathering)):
            raise PermissionDenied(_("The access of the teacher who started this step has changed."))
        yield dossier


def _telling_why(work: Callable[[Lease[Any]], None]) -> Callable[[Lease[Any]], None]:
    def run(lease: Lease[Any]) -> None:
        try:
            work(lease)
        except ValidationError as refusal:
            lease.finish(error=run_together(*refusal.messages))
        except PermissionDenied as refusal:
            lease.finish(error=str(refusal))

    return run


def _give_up(lease: Lease[Any]) -> None:
    lease.finish(error=_("{step} failed, through a fault of the site.").format(step=STEPS[lease.job.step].title))


GATHERINGS = Kind(Gathering, _telling_why(_gather), _give_up, related=("user", "appeal"))
HEARINGS = Kind(Hearing, _telling_why(_hear), _give_up, related=("user", "appeal"))
