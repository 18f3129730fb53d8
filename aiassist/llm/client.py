"""Ask the first provider, then the fallback, until one gives an answer that the caller can use."""

import functools
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from django.conf import settings

from accounts.models import User
from aiassist.llm import budget
from aiassist.llm.errors import BadReply, ModelFailed
from aiassist.llm.providers import NO_MODEL, Provider, providers
from aiassist.llm.replies import Reply, read_response

T = TypeVar("T")
Messages = list[dict[str, str]]

SHORTEST_SECRET_CHARS = 8  # a key such as "none" is a placeholder, and may be a word of an honest answer

log = logging.getLogger(__name__)


@dataclass
class _Habits:
    """What this process has learnt of a provider, so that it pays for each lesson once."""

    limit_name: str = "max_tokens"
    thinks: bool = False
    needs_schema: bool = False


@functools.cache
def habits_of(provider: Provider) -> _Habits:
    return _Habits()


def ask(
    user: User, messages: Messages, read: Callable[[Reply], T], tokens: int, schema: dict[str, Any] | None = None
) -> T:
    """`read` turns the reply into a value, or raises BadReply. `schema` is the JSON schema that it expects, if any.

    `tokens` is ample for the answer. It stops a model that rambles long before the deadline would.
    """
    failure = ModelFailed(NO_MODEL)
    for provider in providers():
        try:
            return _Exchange(user, provider, messages, tokens).answer(read, schema)
        except ModelFailed as error:
            cause = _without_key(provider, str(error.__cause__ or ""))[:500]
            log.warning("The model %s failed: %s %r", provider.model, error, cause)
            failure = error
    raise failure


def fault_of(provider: Provider) -> str:
    """Why the provider gives no answer to a trivial question, or an empty string. For the operator's eyes."""
    try:
        _Exchange(None, provider, [{"role": "user", "content": "Say OK."}], 16).answer(lambda reply: reply.text, None)
    except ModelFailed as error:
        return f"{error} {_without_key(provider, str(error.__cause__ or ''))[:300]}".strip()
    return ""


class _Exchange:
    """All the requests that one answer from one provider takes. They share a deadline."""

    def __init__(self, user: User | None, provider: Provider, messages: Messages, tokens: int) -> None:
        self._user = user  # whose share pays
        self._provider, self._habits, self._messages = provider, habits_of(provider), messages
        self._tokens = min(tokens, settings.OJ_LLM_MAX_TOKENS)
        self._deadline = time.monotonic() + settings.OJ_LLM_TIMEOUT_SECONDS

    def answer(self, read: Callable[[Reply], T], schema: dict[str, Any] | None) -> T:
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

    def _reply(self, options: dict[str, Any]) -> Reply:
        tokens = settings.OJ_LLM_MAX_TOKENS if self._habits.thinks else self._tokens
        reply = self._request(options, tokens)
        self._habits.thinks |= reply.thought and reply.cut_off
        if reply.cut_off and self._habits.thinks and tokens < settings.OJ_LLM_MAX_TOKENS:
            reply = self._request(options, settings.OJ_LLM_MAX_TOKENS)
        if reply.cut_off and not reply.text.strip():
            raise ModelFailed("The model used up its tokens on thinking. The operator can raise OJ_LLM_MAX_TOKENS.")
        if not reply.text.strip():
            raise BadReply("The model's answer was empty.")
        secret = len(self._provider.api_key) >= SHORTEST_SECRET_CHARS
        return replace(reply, text=_without_key(self._provider, reply.text)) if secret else reply

    def _request(self, options: dict[str, Any], tokens: int) -> Reply:
        from aiassist.llm.transport import post  # a site with no model does not pay for the import

        budget.spend(self._user)
        limit_name = self._habits.limit_name
        request = {"model": self._provider.model, "messages": self._messages, limit_name: tokens, **options}
        status, body = post(self._provider, request, self._deadline - time.monotonic())
        if status in (400, 422) and limit_name == "max_tokens" and b"max_completion_tokens" in body:
            self._habits.limit_name = "max_completion_tokens"
            return self._request(options, tokens)
        if options and status != 200:
            self._habits.needs_schema = False
        try:
            return read_response(status, body)
        except ModelFailed as failure:
            # The server's own words, for the log alone.
            raise failure from ValueError(_without_key(self._provider, body.decode(errors="replace")))


def _without_key(provider: Provider, text: str) -> str:
    return text.replace(provider.api_key, "[key]") if provider.api_key else text
