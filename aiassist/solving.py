"""The work of a solve: a hint, the approach, or a program that `repair` has had judged."""

import functools
import re
import textwrap

from aiassist import prompting, repair
from aiassist.llm.client import ask
from aiassist.llm.errors import BadReply, ModelFailed
from aiassist.llm.replies import Reply
from aiassist.models import Solve
from aiassist.no_code import SENTENCE_END, without_code
from aiassist.visibility import why_withheld
from judge.queue.lease import Lease
from judge.queue.queues import Kind
from problems.models import Help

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
            return
        hint = job.level == Help.HINT
        lease.save(stage="Thinking of a hint" if hint else "Working out the approach")
        draft = job.draft if job.draft.strip() else ""
        messages = prompting.messages_for("hint" if hint else "approach", job.problem, job.language, draft=draft)
        text = ask(messages, functools.partial(read_hint, draft=draft) if hint else read_prose)
        lease.finish(stage="Done", text=text)
    except ModelFailed as failure:
        lease.finish(stage="Failed", error=str(failure))


def give_up(lease: Lease[Solve]) -> None:
    lease.finish(stage="Failed", error="This could not be finished, through a fault of the site. Ask again.")


def read_prose(reply: Reply, draft: str = "") -> str:
    if not (text := without_code(reply.whole(), draft)):
        raise BadReply("The model answered with code alone, which this level of help does not show. Ask again.")
    return text


def read_hint(reply: Reply, draft: str = "") -> str:
    """Only the beginning: a model that is asked for one step often goes on to list them all."""
    text = read_prose(reply, draft)
    steps = list(re.finditer(r"^[ *#]*(?:\d+[.)]|[-*] |Step \d)", text, re.MULTILINE))
    if len(steps) > 1:
        text = text[: steps[1].start()]
    sentences = SENTENCE_END.split(re.sub(r"(?m)^(?:#+|\d+[.)]) ", "", text))
    return textwrap.shorten(" ".join(sentences[:HINT_SENTENCES]), HINT_LIMIT_CHARS, placeholder="…")


KIND = Kind(Solve, work, give_up, related=("user", "problem"))
