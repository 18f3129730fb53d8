"""The work of a solve: a hint, the approach, or a program that `repair` has had judged."""

import re

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from aiassist import prompting, repair
from aiassist.llm.client import ask_in_step
from aiassist.llm.errors import BadReply, ModelFailed
from aiassist.llm.replies import Reply, refuse_circling
from aiassist.models import Solve
from aiassist.no_code import SENTENCE_END, without_code, without_code_so_far
from aiassist.visibility import why_withheld
from aiassist.wording import run_together
from judge.queue.lease import Lease
from judge.queue.queues import Kind
from problems.models import Help

APPROACH_TOKENS = 1000
HINT_TOKENS = 250
HINT_SENTENCES = 3
HINT_LIMIT_CHARS = 600

_STEP = re.compile(r"^[ *#]*(?:\d+[.)、]|[-*] |Step \d|第 ?[\d一二三四五六] ?步|步骤 ?[\d一二三四五六])", re.MULTILINE)


def work(lease: Lease[Solve]) -> None:
    job = lease.job
    if reason := why_withheld(job):
        lease.finish(stage=_("Failed"), text="", error=reason)
        return
    try:
        if job.level == Help.FULL:
            with prompting.about(job.problem):
                repair.write_and_judge(lease)
        else:
            lease.finish(stage=_("Done"), text=_advice(lease))
    except ModelFailed as failure:
        lease.finish(stage=_("Failed"), text="", error=str(failure))


def give_up(lease: Lease[Solve]) -> None:
    lease.finish(
        stage=_("Failed"), text="", error=_("This could not be finished, through a fault of the site. Ask again.")
    )


def read_approach(reply: Reply) -> str:
    return _prose(reply.whole())


def read_hint(reply: Reply, draft: str = "") -> str:
    hint, more_follows = _first_step(_prose(reply.text, draft))
    if not more_follows:
        reply.whole()  # its end is a part of the hint
    return Truncator(hint).chars(HINT_LIMIT_CHARS)


def hint_so_far(text: str, draft: str = "") -> str:
    """A beginning of what `read_hint` will give, which may put an ellipsis in the last place."""
    return _first_step(without_code_so_far(text, draft))[0][: HINT_LIMIT_CHARS - 1]


def _first_step(text: str) -> tuple[str, bool]:
    """Only the beginning, and whether there was more: a model that is asked for one step often lists them all."""
    steps = list(_STEP.finditer(text))
    first_step = text[: steps[1].start()].rstrip() if len(steps) > 1 else text
    sentences = SENTENCE_END.split(re.sub(r"(?m)^(?:(?:#+|\d+[.)]) |\d+、)", "", first_step))
    return run_together(*sentences[:HINT_SENTENCES]), first_step != text or len(sentences) > HINT_SENTENCES


def _advice(lease: Lease[Solve]) -> str:
    job = lease.job
    hint, draft = job.level == Help.HINT, job.draft if job.draft.strip() else ""
    stage = _("Thinking of a hint") if hint else _("Working out the approach")
    lease.save(stage=stage, text="")  # a worker that died may have left half an answer
    messages = prompting.messages_for("hint" if hint else "approach", job.problem, job.language, draft=draft)
    messages = prompting.in_askers_language(messages)

    def show(written: str) -> None:
        text = hint_so_far(written, draft) if hint else without_code_so_far(written)
        if text != job.text and not (text and prompting.is_echo(text, messages)):
            lease.save(text=text)

    def read(reply: Reply) -> str:
        text = read_hint(reply, draft) if hint else read_approach(reply)
        if prompting.is_echo(text, messages):
            raise BadReply(_("The model only repeated the question. Ask again."))
        refuse_circling(text)
        return text

    # No secrets: the model never sees the reference, and a filter that knew it would tell right guesses from wrong.
    return ask_in_step(job, stage, job.user, messages, read, HINT_TOKENS if hint else APPROACH_TOKENS, on_text=show)


def _prose(text: str, draft: str = "") -> str:
    if not (prose := without_code(text, draft)):
        raise BadReply(_("The model answered with code alone, which this level of help does not show. Ask again."))
    return prose


KIND = Kind(Solve, work, give_up, related=("user", "problem"))
