"""The model's answer, asked for with no tools, and shown while it is written."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.chat.briefing import Briefing
from aiassist.chat.desk import Desk
from aiassist.chat.reading import own_source_of
from aiassist.llm.client import ask_in_step
from aiassist.llm.errors import BadReply
from aiassist.llm.replies import Reply, refuse_circling
from aiassist.no_code import without_code, without_code_so_far
from aiassist.prompting import in_askers_language

ANSWER_TOKENS = 1500
STAGE = gettext_noop("Writing the answer")
CODE_ALONE = gettext_noop(
    "The model answered with code alone, which is not shown here. Ask for an explanation in words."
)
CUT_OFF = gettext_noop("The answer reached its length limit before its end.")

_CALL_AS_TEXT = re.compile(r'\s*(?:<tool_call>|\[TOOL_CALLS\]|\{\s*"name"\s*:.*"(?:arguments|parameters)")')


def answer(desk: Desk, briefing: Briefing) -> str:
    desk.lease.save(stage=STAGE, citations=desk.citations)
    turn, own_source = desk.turn, own_source_of(desk.turn)

    def show(written: str) -> None:
        text = without_code_so_far(written, own_source) if desk.filters() else written
        if text != turn.text and not _CALL_AS_TEXT.match(written):
            desk.lease.save(text=text)

    def read(reply: Reply) -> str:
        if _CALL_AS_TEXT.match(reply.text):
            raise BadReply(_("The model went on calling tools, and gave no answer."))
        refuse_circling(reply.text)
        if not (text := without_code(reply.text, own_source) if desk.filters() else reply.text):
            raise BadReply(_(CODE_ALONE))
        desk.notice(_(CUT_OFF) if reply.cut_off else "")
        return text

    messages = in_askers_language(briefing.messages("chat/answer"))
    return ask_in_step(turn, _(STAGE), desk.user, messages, read, ANSWER_TOKENS, on_text=show)
