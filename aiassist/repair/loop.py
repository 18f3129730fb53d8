"""The loop: a program is judged, the judge experiments on it if it fails, and the model tries again.

Each turn reads from the row what is to be done next and saves its result there, so a worker that takes the job over
goes on where the last one stopped.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from aiassist import trying
from aiassist.extraction import same_program
from aiassist.llm.errors import BadReply
from aiassist.llm.providers import providers
from aiassist.models import Solve
from aiassist.repair import endings, feedback
from aiassist.repair.attempts import MOST_ROUNDS, Attempt, Origin, attempts_of, stored_with
from aiassist.repair.choosing import has_helped, latest_written
from aiassist.repair.examining import can_be_examined, examine
from aiassist.repair.witness import NO_WITNESS, calls_for_witness, write_witness
from aiassist.repair.writing import write
from aiassist.steps import StepTimedOut, run_step
from aiassist.wording import run_together
from judge.engine.verdicts import Verdict
from judge.queue.lease import Lease

MODEL_NAME_CHARS = 200


def write_and_judge(lease: Lease[Solve]) -> None:
    job, unusable = lease.job, ""
    lease.save(model_name=next((provider.model for provider in providers()), "")[:MODEL_NAME_CHARS])
    if job.draft and not job.attempts:
        lease.save(attempts=stored_with(job, Attempt(1, job.draft, Origin.STUDENT)))
    while not job.done:
        attempts = attempts_of(job)
        last = latest_written(attempts)
        if attempts and attempts[-1].verdict is None:
            _judge(lease, attempts)
        elif attempts and attempts[-1].verdict == Verdict.AC:
            lease.finish(**endings.success(attempts))
        elif last and not last.examined and can_be_examined(last):
            _examine(lease, last, attempts)
        elif job.rounds >= MOST_ROUNDS:
            lease.finish(**endings.defeat(attempts, unusable))
        elif last and calls_for_witness(job, last):
            _compare(lease, last)
        else:
            try:
                _add(lease, write(lease, attempts), attempts)
            except BadReply as failure:
                unusable = str(failure)
                lease.save(rounds=job.rounds + 1)


def _add(lease: Lease[Solve], attempt: Attempt, attempts: Sequence[Attempt]) -> None:
    job = lease.job
    if twin := _twin(attempt.source, attempts, job):
        attempt = feedback.as_repeat(attempt, twin)
    lease.save(rounds=job.rounds + 1, attempts=stored_with(job, attempt), **_record(job, attempt, attempts))


def _judge(lease: Lease[Solve], attempts: Sequence[Attempt]) -> None:
    job, attempt = lease.job, attempts[-1]
    lease.save(stage=_("Judging {program}").format(program=_name(attempt)))
    try:
        tried = run_step(
            job,
            job.stage,
            lambda: trying.try_program(job.user, job.problem, job.language, attempt.source),
            trying.JUDGE_WAIT_SECONDS + 60,
        )
    except (trying.NotJudged, StepTimedOut) as trouble:
        return lease.finish(stage=_("Failed"), error=run_together(_("The program could not be judged."), str(trouble)))
    attempt = feedback.with_verdict(attempt, tried, job)
    saw = job.saw_hidden_test or tried.saw_hidden_test
    changed = [attempt]
    if attempt.origin == Origin.MENDED and attempt.based_on and not tried.accepted:
        changed.append(feedback.without_proof(attempts[attempt.based_on - 1]))
    return lease.save(attempts=stored_with(job, *changed), saw_hidden_test=saw, **_record(job, attempt, attempts))


def _examine(lease: Lease[Solve], attempt: Attempt, attempts: Sequence[Attempt]) -> None:
    attempt, source = examine(lease, attempt, _("Running experiments on {program}").format(program=_name(attempt)))
    changed = [replace(attempt, examined=True)]
    if source and _twin(source, attempts, lease.job):
        changed = [feedback.without_proof(changed[0])]
    elif source:
        changed.append(Attempt(len(attempts) + 1, source, Origin.MENDED, based_on=attempt.number))
    lease.save(attempts=stored_with(lease.job, *changed))


def _compare(lease: Lease[Solve], attempt: Attempt) -> None:
    job = lease.job
    if job.witness is None:
        lease.save(stage=_("Writing edge cases and a brute force"))
        lease.save(witness=write_witness(job))
    if job.witness:
        stage = _("Comparing {program} with a brute force").format(program=_name(attempt))
        attempt = examine(lease, attempt, stage, by_witness=True)[0]
    else:
        attempt = feedback.with_evidence(attempt, [], [], _(NO_WITNESS))
    lease.save(attempts=stored_with(job, replace(attempt, compared=True)))


def _record(job: Solve, attempt: Attempt, attempts: Sequence[Attempt]) -> dict[str, Any]:
    """A repair counts towards the model's record once it has its verdict."""
    if attempt.origin != Origin.REPAIR or attempt.verdict is None:
        return {}
    return {"repairs": job.repairs + 1, "repairs_that_helped": job.repairs_that_helped + has_helped(attempt, attempts)}


def _twin(source: str, attempts: Sequence[Attempt], job: Solve) -> Attempt | None:
    return next((attempt for attempt in attempts if same_program(attempt.source, source, job.language)), None)


def _name(attempt: Attempt) -> str:
    names = {
        Origin.STUDENT.value: _("your program"),
        Origin.MENDED.value: _("the mended program (attempt {number})").format(number=attempt.number),
    }
    return names.get(str(attempt.origin), _("attempt {number}").format(number=attempt.number))
