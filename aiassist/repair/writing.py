"""Ask the model for its next program. Every prompt begins with the problem, so that a server can reuse that part."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from aiassist import prompting
from aiassist.extraction import extract_program
from aiassist.llm.client import ask_in_step
from aiassist.llm.replies import Reply
from aiassist.models import Solve
from aiassist.repair.attempts import Attempt, Origin
from aiassist.repair.choosing import is_students, record_of, worth_repairing
from judge.engine.verdicts import VERDICT_NAMES, Verdict
from judge.queue.lease import Lease
from problems.packages.signature import parse_signature

PROGRAM_TOKENS = 2048
CHARS_PER_TOKEN = 2  # few, so that a long program has room to be written out again
MOST_EXAMPLES = 4


def write(lease: Lease[Solve], attempts: Sequence[Attempt]) -> Attempt:
    """Raises ModelFailed."""
    job, number, tokens = lease.job, len(attempts) + 1, PROGRAM_TOKENS
    facts: dict[str, Any] = {}
    if failed := worth_repairing(attempts, record_of(job.model_name)):
        origin, template, doing = Origin.REPAIR, "repair/mend", _("Repairing the program for attempt {number}")
        facts = {"source": failed.source, "feedback": failed.feedback, "by_student": is_students(failed, attempts)}
        tokens = max(tokens, len(failed.source) // CHARS_PER_TOKEN)
    elif attempts:
        origin, template, doing, facts = (
            Origin.AFRESH,
            "repair/afresh",
            _("Starting afresh for attempt {number}"),
            _lessons(attempts),
        )
    else:
        origin, template, doing = Origin.FIRST, "program", _("Writing attempt {number}")
    lease.save(stage=doing.format(number=number))
    messages = prompting.messages_for(template, job.problem, job.language, **facts)
    source = ask_in_step(job, job.stage, job.user, messages, program_reader(job), tokens)
    return Attempt(number, source, origin, based_on=failed.number if failed else None)


def program_reader(job: Solve) -> Callable[[Reply], str]:
    function = parse_signature(job.problem.signature).name if job.problem.signature else ""
    return functools.partial(extract_program, language=job.language, function=function)


def _lessons(attempts: Sequence[Attempt]) -> dict[str, Any]:
    """What earlier programs failed on, without their code."""
    examples = [example for attempt in attempts for example in attempt.examples]
    # Of two answers to one input, the confirmed one stays.
    distinct = {tuple(it.input.split()): it for it in sorted(examples, key=lambda it: it.confirmed)}
    surest = sorted(distinct.values(), key=lambda it: (not it.confirmed, not it.validated))
    written = [attempt for attempt in attempts if attempt.origin != Origin.MENDED]
    return {
        "examples": surest[:MOST_EXAMPLES],
        "failures": [attempt.exception or VERDICT_NAMES[Verdict(str(attempt.verdict))].lower() for attempt in written],
        "too_slow": any(attempt.verdict == Verdict.TLE for attempt in written),
    }
