"""All the requests that one answer from one provider takes. They share a deadline."""

import re
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from aiassist.llm.errors import BadReply, ModelAway, ModelFailed
from aiassist.llm.habits import habits_of
from aiassist.llm.providers import Provider
from aiassist.llm.replies import Reply
from aiassist.llm.sending import Listener, Sending

T = TypeVar("T")
Messages = list[dict[str, Any]]
Tools = Sequence[dict[str, Any]]

TOOL_REFUSAL_SECONDS = 600

_MALFORMED = (400, 422)
_MAY_REFUSE_TOOLS = (*_MALFORMED, 404, 500, 501)
_SAYS_NO_TOOLS = re.compile(rb"not support tool|support tool use|tools param requires|enable-auto-tool-choice")
_NO_TOOLS = Reply("", tools_refused=True)


class Exchange:
    def __init__(
        self,
        user: User | None,  # whose share pays
        provider: Provider,
        messages: Messages,
        tokens: int,
        seconds: float,
        on_text: Listener | None = None,
        tools: Tools = (),
    ) -> None:
        self._tools = tools
        self._user, self._provider, self._habits, self._messages = user, provider, habits_of(provider), messages
        self._tokens, self._on_text = min(tokens, settings.OJ_LLM_MAX_TOKENS), on_text
        self._deadline = time.monotonic() + seconds

    def answer(self, read: Callable[[Reply], T], schema: dict[str, Any] | None) -> T:
        if (rest := self._habits.rests_until - time.monotonic()) > 0:
            raise ModelAway(_("The model's server is busy, and has asked for a pause."), rest)
        if self._tools:
            return read(self._reply_with_tools())
        if schema is None:
            return read(self._reply({}))
        # Some servers reject a schema, and small models write no JSON without one. So it is only the second try.
        held = {"response_format": {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}}
        if self._habits.needs_schema:
            return read(self._reply(held))
        try:
            return read(self._reply({}))
        except BadReply as failure:
            self._habits.needs_schema = True  # now, for the first try may have left no time for a second
            try:
                return read(self._reply(held))
            except ModelFailed:
                raise failure from None

    def _reply_with_tools(self) -> Reply:
        """`tool_choice` is left out: its default is the only value that all servers take."""
        if time.monotonic() < self._habits.refuses_tools_until:
            return _NO_TOOLS
        return self._reply({"tools": list(self._tools)})

    def _reply(self, options: dict[str, Any]) -> Reply:
        tokens = settings.OJ_LLM_MAX_TOKENS if self._habits.thinks else self._tokens
        streamed = bool(self._on_text) and self._habits.streams and (self._habits.streams_tools or not self._tools)
        reply = self._request(options, tokens, streamed)
        self._habits.thinks |= reply.thought and reply.cut_off
        if reply.cut_off and self._habits.thinks and tokens < settings.OJ_LLM_MAX_TOKENS:
            return self._reply(options)
        if self._tools:
            return reply  # to say nothing is to call nothing
        if reply.calls and not reply.text.strip():
            raise BadReply(_("The model went on calling tools, and gave no answer."))
        if reply.cut_off and not reply.text.strip():
            raise ModelFailed(_("The model used up its tokens on thinking. The operator can raise OJ_LLM_MAX_TOKENS."))
        if not reply.text.strip():
            raise BadReply(_("The model's answer was empty."))
        return reply

    def _request(self, options: dict[str, Any], tokens: int, streamed: bool) -> Reply:
        habits = self._habits
        request = {"model": self._provider.model, "messages": self._messages, habits.limit_name: tokens, **options}
        if streamed:
            request["stream"] = True
            request |= {"stream_options": {"include_usage": True}} if habits.takes_stream_options else {}
        if self._on_text:
            self._on_text("")
        sending = Sending(self._user, self._provider, request, self._on_text)
        try:
            return sending.reply(self._deadline)
        except ModelFailed:
            if "response_format" in options and sending.status not in (0, 200):
                habits.needs_schema = False
            named = b"max_completion_tokens" in sending.body or b"stream_options" in sending.body
            if self._tools and sending.status in _MAY_REFUSE_TOOLS and not named:
                if streamed and re.search(rb"(?i)\bstream", sending.body):
                    reply = self._request(options, tokens, streamed=False)
                    habits.streams_tools = False
                    return reply
                if not self._refuses_tools(sending.body):
                    raise
                habits.refuses_tools_until = time.monotonic() + TOOL_REFUSAL_SECONDS
                return _NO_TOOLS
            if sending.status not in _MALFORMED:
                raise
            if "max_tokens" in request and b"max_completion_tokens" in sending.body:
                habits.limit_name = "max_completion_tokens"
            elif "stream_options" in request and b"stream_options" in sending.body:
                habits.takes_stream_options = False
            elif streamed:
                # A prompt that is too long is refused in the same way, so only success tells that it was the stream.
                reply = self._request(options, tokens, streamed=False)
                habits.streams = False
                return reply
            else:
                raise
        return self._request(options, tokens, streamed)

    def _refuses_tools(self, body: bytes) -> bool:
        """Unless the server says so, only its taking the same request without them tells."""
        if any(message["role"] == "tool" for message in self._messages) or b"pars" in body:
            return False  # it has taken them, and stumbles over what its model wrote
        if _SAYS_NO_TOOLS.search(body):
            return True
        request = {"model": self._provider.model, "messages": self._messages, self._habits.limit_name: 16}
        Sending(self._user, self._provider, request, None).reply(self._deadline)
        return True
