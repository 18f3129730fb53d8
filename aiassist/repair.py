"""The `full` level: the model writes a program, the judge tries it, and the model hears how it went.

All of the loop's state is in the row, so a worker that takes the job over goes on where the last one stopped.
"""

import functools
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.core.exceptions import ValidationError

from aiassist import prompting
from aiassist.case import Case
from aiassist.extraction import extract_program, same_program
from aiassist.llm.client import ask
from aiassist.llm.errors import BadReply
from aiassist.models import Solve
from aiassist.visibility import report_for_model
from judge import actions
from judge.engine.verdicts import VERDICT_NAMES, Verdict
from judge.errors import Unavailable
from judge.queue import events
from judge.queue.lease import Lease
from problems.packages.signature import parse_signature

MOST_ROUNDS = 3
PROGRAM_TOKENS = 2048
JUDGE_WAIT_SECONDS = 600


@dataclass(frozen=True)
class Attempt:
    number: int
    source: str
    verdict: str | None = None
    feedback: str = ""  # what the model is told; the asker reads the same
    passed: int = 0


class _NotJudged(Exception):
    """The judge gave no verdict on the program itself. The message is for users."""


def write_and_judge(lease: Lease[Solve]) -> None:
    job, unusable = lease.job, ""
    while True:
        attempts = [Attempt(**attempt) for attempt in job.attempts]
        if attempts and attempts[-1].verdict is None:
            try:
                _judge(lease, attempts)
            except _NotJudged as trouble:
                lease.finish(stage="Failed", error=f"The program could not be judged. {trouble}")
                return
        elif attempts and attempts[-1].verdict == Verdict.AC:
            text = f"Solved in attempt {len(attempts)}: the judge accepted this program on every test."
            lease.finish(stage="Solved", solved=True, source=attempts[-1].source, text=text)
            return
        elif job.rounds >= MOST_ROUNDS:
            lease.finish(**_defeat(attempts, unusable))
            return
        else:
            try:
                _write(lease, attempts)
            except BadReply as failure:
                unusable = str(failure)
                lease.save(rounds=job.rounds + 1)


def _write(lease: Lease[Solve], attempts: list[Attempt]) -> None:
    job, number = lease.job, len(attempts) + 1
    afresh = _stuck(attempts)
    doing = "Starting afresh for" if afresh else "Repairing the program for" if attempts else "Writing"
    lease.save(stage=f"{doing} attempt {number}")
    failed = attempts[-1] if attempts else None
    messages = prompting.messages_for("program", job.problem, job.language, failed=failed, afresh=afresh)
    function = parse_signature(job.problem.signature).name if job.problem.signature else ""
    read = functools.partial(extract_program, language=job.language, function=function)
    source = ask(job.user, messages, read, PROGRAM_TOKENS)
    attempt = Attempt(number, source)
    if twin := _twin(source, attempts, job.language):
        feedback = f"This is the program of attempt {twin.number} again, so it was not judged twice.\n{twin.feedback}"
        attempt = replace(twin, number=number, source=source, feedback=feedback)
    lease.save(rounds=job.rounds + 1, attempts=[*job.attempts, asdict(attempt)], stage=f"Judging attempt {number}")


def _judge(lease: Lease[Solve], attempts: list[Attempt]) -> None:
    job, attempt = lease.job, attempts[-1]
    try:
        trial = actions.experiment(job.user, job.problem, job.language, attempt.source)
    except ValidationError as refusal:
        raise _NotJudged(" ".join(refusal.messages)) from None
    except Unavailable as refusal:
        raise _NotJudged(str(refusal)) from None
    if not events.wait_until_done(trial, JUDGE_WAIT_SECONDS):
        trial.delete()
        raise _NotJudged("The judge was busy or away for too long.")
    case = Case.of(trial, report_for_model(trial, job.user))
    passed = sum(test.verdict == Verdict.AC for test in case.report.tests)
    attempt = replace(attempt, verdict=trial.verdict, feedback=prompting.render("outcome", case=case), passed=passed)
    opened = bool(case.failed and case.failed.visible and not case.failed.sample)
    lease.save(attempts=[*job.attempts[:-1], asdict(attempt)], saw_hidden_test=job.saw_hidden_test or opened)
    if case.verdict == Verdict.SE:
        raise _NotJudged("The judge or the problem has a fault.")


def _twin(source: str, attempts: list[Attempt], language: str) -> Attempt | None:
    return next((attempt for attempt in attempts if same_program(attempt.source, source, language)), None)


def _stuck(attempts: list[Attempt]) -> bool:
    """The last repair got no further. Shown its own code again, a model tends to repeat it."""
    if len(attempts) < 2:
        return False
    before, last = attempts[-2:]
    return last.passed < before.passed or (last.passed == before.passed and last.verdict == before.verdict)


def _defeat(attempts: list[Attempt], unusable: str) -> dict[str, Any]:
    if not attempts:
        return {"stage": "Failed", "error": f"No program came in {MOST_ROUNDS} tries. {unusable}".strip()}
    verdicts = ", ".join(VERDICT_NAMES[Verdict(str(attempt.verdict))].lower() for attempt in attempts)
    text = f"Not solved. The model gave up after {MOST_ROUNDS} tries, and none of its programs is correct ({verdicts})."
    if missing := MOST_ROUNDS - len(attempts):
        text += f" {missing} of the tries gave no program."
    return {"stage": "Not solved", "text": text}
