"""Let the model call tools, for as many rounds as its mode allows."""

import json

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.chat.briefing import RESULTS_CHARS, Briefing, shared
from aiassist.chat.calling import Caller
from aiassist.chat.desk import Desk
from aiassist.chat.modes import WAYS
from aiassist.llm import budget
from aiassist.llm.client import Messages, ask, asking_step
from aiassist.llm.errors import TOO_SLOW, ModelFailed
from aiassist.llm.exchange import Tools
from aiassist.llm.replies import Reply, arguments_of
from aiassist.llm.tool_calls import messages_after
from aiassist.prompting import quote
from aiassist.steps import StepTimedOut, run_step

MOST_CALLS = 4  # in one round
CALL_TOKENS = 1200  # room for a program
PREAMBLE_CHARS = 800
STAGE = gettext_noop("Choosing what to look up")
LAST_REQUEST = gettext_noop(
    "Today's use of the model is nearly at its limit, so what was left went on the answer, not on tools."
)
NO_TOOLS = gettext_noop("This model's server takes no tools, so the answer rests on what the site looked up for it.")


class _Answering(Exception):
    """The model writes prose in place of calls, as it does where the server drops the tools without a word."""


def gather(desk: Desk, briefing: Briefing) -> None:
    """What is found lies on the desk. A failure here leaves a notice, and the model may still answer."""
    if not (caller := Caller(desk)).tools:
        return
    offers, exchanged = [tool.offer for tool in caller.tools.values()], Messages()
    for _round in range(WAYS[desk.turn.mode].rounds):
        messages = briefing.messages("chat/gather") + _fitted(exchanged)
        if not budget.leaves_another(desk.user, len(json.dumps([messages, offers])) // 2 + CALL_TOKENS):
            desk.notice(_(LAST_REQUEST))
            return
        desk.lease.save(stage=STAGE)
        try:
            reply = _choice(desk, messages, offers)
        except ModelFailed as failure:
            desk.notice(_("The model could not choose its tools. {failure}").format(failure=failure))
            return
        if not reply.calls:
            desk.notice(_(NO_TOOLS) if reply.tools_refused else "")
            return
        before = len(caller.made)
        exchanged += messages_after(
            reply.said,
            [(it, *caller.call(it.name, arguments_of(it, mend=not reply.cut_off))) for it in reply.calls[:MOST_CALLS]],
        )
        if len(reply.calls) > MOST_CALLS:
            too_many = _("The model asked for more than {count} tools at once. The others were not run.")
            desk.notice(too_many.format(count=MOST_CALLS))
        if len(caller.made) == before:
            return  # it goes round in circles


def _choice(desk: Desk, messages: Messages, offers: Tools) -> Reply:
    def hear(text: str) -> None:
        if len(text) > PREAMBLE_CHARS:
            raise _Answering

    def choose() -> Reply:
        try:
            return ask(desk.user, messages, lambda reply: reply, CALL_TOKENS, on_text=hear, tools=offers)
        except _Answering:
            return Reply("")

    step = asking_step(_(STAGE), choose)
    try:
        return run_step(desk.turn, _(STAGE), step.work, step.seconds, step.tries)
    except StepTimedOut:
        raise ModelFailed(TOO_SLOW) from None


def _fitted(exchanged: Messages) -> Messages:
    results = iter(shared([it["content"] for it in exchanged if it["role"] == "tool"]))
    return [
        it | {"content": quote(next(results), 2 * RESULTS_CHARS)} if it["role"] == "tool" else it for it in exchanged
    ]
