"""One request to one provider: paid for, traced, and shown while it comes if someone listens."""

import json
import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from aiassist import tracing
from aiassist.llm import budget
from aiassist.llm.errors import TOO_SLOW, ModelAway, ModelFailed
from aiassist.llm.habits import habits_of
from aiassist.llm.providers import Provider
from aiassist.llm.replies import Reply, read_response
from aiassist.llm.streams import Stream
from aiassist.llm.tokens import Tokens, tokens_of

Listener = Callable[[str], None]

SHORTEST_SECRET_CHARS = 8  # a key such as "none" is a placeholder, and may be a word of an honest answer
_BEGUN_TAG = re.compile(r"</?[a-zA-Z]{0,9}\Z|\r\Z")


class Sending:
    """`status` and `body` stay for the caller, who may learn from a refusal."""

    def __init__(self, user: User | None, provider: Provider, request: dict[str, Any], on_text: Listener | None):
        self._user, self._provider, self._request, self._on_text = user, provider, request, on_text
        self._habits, self._stream, self._shown = habits_of(provider), Stream(), ""
        self.status, self.body = 0, b""

    def reply(self, deadline: float) -> Reply:
        if deadline <= (started := time.monotonic()):
            raise ModelFailed(TOO_SLOW)
        budget.spend(self._user, self._provider.model)
        try:
            reply = self._send(deadline - started)
        except BaseException as failure:  # also a listener's: the tokens are spent all the same
            words = str(failure) if isinstance(failure, ModelFailed) else _("The answer was no longer wanted.")
            self._account(self._stream.so_far(), started, words)
            raise
        if not (reply.cut_off or reply.calls) or reply.thought_unmarked:
            self._habits.thinks_unmarked = reply.thought_unmarked
        elif self._habits.thinks_unmarked and not reply.thought:
            reply = replace(reply, text="", thought=True)  # it never got past its reasoning
        reply = replace(reply, text=self._without_key(reply.text))
        self._account(reply, started)
        return reply

    def _send(self, seconds: float) -> Reply:
        from aiassist.llm.transport import post  # a site with no model does not pay for the import

        try:
            if self._request.get("stream"):
                self.status, self.body = post(self._provider, self._request, seconds, self._hear)
                self._stream.hear(b"\n")
            else:
                self.status, self.body = post(self._provider, self._request, seconds)
            return self._stream.reply() if self._stream.began else read_response(self.status, self.body)
        except ModelFailed as failure:
            if self._stream.finished and isinstance(failure, ModelAway):
                return self._stream.reply()  # only the usage was lost
            if isinstance(failure, ModelAway) and (rest := getattr(self.body, "retry_after", None)):
                failure.retry_after, self._habits.rests_until = rest, time.monotonic() + rest
            # The server's own words, for the log alone.
            words = str(failure.__cause__ or ("" if self._stream.began else self.body.decode(errors="replace")))
            raise failure from ValueError(self._provider.without_key(words))

    def _hear(self, news: bytes) -> bool:
        enough = self._stream.hear(news)
        if self._on_text and news and not self._stream.finished:
            reply = self._stream.so_far()
            still_thinks = self._habits.thinks_unmarked and not reply.thought
            if not still_thinks and (text := self._settled(reply.text)) != self._shown:
                self._shown = text
                self._on_text(text)
        return enough

    def _settled(self, text: str) -> str:
        """Without an end that may yet become a tag or the key."""
        text, key = self._without_key(_BEGUN_TAG.sub("", text)), self._provider.api_key
        return next((text[:-size] for size in range(len(key), 0, -1) if text.endswith(key[:size])), text)

    def _without_key(self, text: str) -> str:
        return self._provider.without_key(text) if len(self._provider.api_key) >= SHORTEST_SECRET_CHARS else text

    def _account(self, reply: Reply, started: float, failure: str = "") -> None:
        model, messages, tokens = self._provider.model, [*map(_as_text, self._request["messages"])], Tokens()
        if reply.written or not failure:
            asked = "".join(message["content"] for message in messages)
            asked += json.dumps(self._request["tools"]) if "tools" in self._request else ""
            tokens = tokens_of(reply.usage, asked, reply.written)
            budget.settle(self._user, model, tokens)
        tracing.record(
            model=model,
            messages=messages,
            reply=self._without_key(reply.text + "".join(f"\n{it.name}({it.arguments})" for it in reply.calls)),
            failure=failure,
            prompt_tokens=tokens.prompt,
            completion_tokens=tokens.completion,
            seconds=time.monotonic() - started,
        )


def _as_text(message: dict[str, Any]) -> dict[str, str]:
    """To be counted and traced."""
    calls = (call["function"] for call in message.get("tool_calls", ()))
    written = "".join(f"\n{it['name']}({it['arguments']})" for it in calls)
    return {"role": message["role"], "content": message["content"] + written}
