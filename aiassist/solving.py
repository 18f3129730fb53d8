"""The work of a solve: a hint, the approach, or a program that `repair` has had judged."""

import re

from django.utils.text import Truncator

from aiassist import prompting, repair
from aiassist.llm.client import ask
from aiassist.llm.errors import BadReply, ModelFailed
from aiassist.llm.replies import Reply, refuse_circling
from aiassist.models import Solve
from aiassist.no_code import SENTENCE_END, without_code
from aiassist.visibility import why_withheld
from judge.queue.lease import Lease
from judge.queue.queues import Kind
from problems.models import Help

APPROACH_TOKENS = 1000
HINT_TOKENS = 250
HINT_SENTENCES = 3
HINT_LIMIT_CHARS = 600


def work(lease: Lease[Solve]) -> None:
    job = lease.job
    if reason := why_withheld(job):
        lease.finish(stage="Failed", error=reason)
        return
    try:
        if job.level == Help.FULL:
            repair.write_and_judge(lease)
        else:
            lease.save(stage="Thinking of a hint" if job.level == Help.HINT else "Working out the approach")
            lease.finish(stage="Done", text=_advice(job))
    except ModelFailed as failure:
        lease.finish(stage="Failed", error=str(failure))


def give_up(lease: Lease[Solve]) -> None:
    lease.finish(stage="Failed", error="This could not be finished, through a fault of the site. Ask again.")


def read_approach(reply: Reply) -> str:
    return _prose(reply.whole())


def read_hint(reply: Reply, draft: str = "") -> str:
    """Only the beginning: a model that is asked for one step often goes on to list them all."""
    text = _prose(reply.text, draft)
    steps = list(re.finditer(r"^[ *#]*(?:\d+[.)]|[-*] |Step \d)", text, re.MULTILINE))
    first_step = text[: steps[1].start()].rstrip() if len(steps) > 1 else text
    sentences = SENTENCE_END.split(re.sub(r"(?m)^(?:#+|\d+[.)]) ", "", first_step))
    if first_step == text and len(sentences) <= HINT_SENTENCES:
        reply.whole()  # its end is a part of the hint
    return Truncator(" ".join(sentences[:HINT_SENTENCES])).chars(HINT_LIMIT_CHARS)


def _advice(job: Solve) -> str:
    hint, draft = job.level == Help.HINT, job.draft if job.draft.strip() else ""
    messages = prompting.messages_for("hint" if hint else "approach", job.problem, job.language, draft=draft)

    def read(reply: Reply) -> str:
        text = read_hint(reply, draft) if hint else read_approach(reply)
        if prompting.is_echo(text, messages):
            raise BadReply("The model only repeated the question. Ask again.")
        refuse_circling(text)
        return text

    return ask(job.user, messages, read, HINT_TOKENS if hint else APPROACH_TOKENS)


def _prose(text: str, draft: str = "") -> str:
    if not (prose := without_code(text, draft)):
        raise BadReply("The model answered with code alone, which this level of help does not show. Ask again.")
    return prose


KIND = Kind(Solve, work, give_up, related=("user", "problem"))
