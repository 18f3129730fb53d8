"""Ask the first provider, then the fallback, until one gives an answer that the caller can use."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from django.conf import settings
from django.db import close_old_connections

from aiassist.llm import budget
from aiassist.llm.errors import BadReply, ModelFailed
from aiassist.llm.providers import NO_MODEL, Provider, providers
from aiassist.llm.replies import Reply, read_response

T = TypeVar("T")
Messages = list[dict[str, str]]

SHORTEST_SECRET_CHARS = 8  # a key such as "none" is a placeholder, and may be a word of an honest answer

log = logging.getLogger(__name__)
# What this process has learnt of its providers, so that it pays for each lesson once.
_rejects_max_tokens: set[Provider] = set()
_needs_schema: set[Provider] = set()


def ask(messages: Messages, read: Callable[[Reply], T], schema: dict[str, Any] | None = None) -> T:
    """`read` turns the reply into a value, or raises BadReply. `schema` is the JSON schema that it expects, if any."""
    failure = ModelFailed(NO_MODEL)
    for provider in providers():
        try:
            return _ask_provider(provider, messages, read, schema)
        except ModelFailed as error:
            cause = _without_key(provider, str(error.__cause__ or ""))[:500]
            log.warning("The model %s failed: %s %r", provider.model, error, cause)
            failure = error
    raise failure


def _ask_provider(
    provider: Provider, messages: Messages, read: Callable[[Reply], T], schema: dict[str, Any] | None
) -> T:
    deadline = time.monotonic() + settings.OJ_LLM_TIMEOUT_SECONDS
    request: dict[str, Any] = {"model": provider.model, "messages": messages}
    if schema is None:
        return read(_complete(provider, request, deadline))
    # Some servers reject a schema, and small models write no JSON without one. So it is only the second try.
    held = request | {"response_format": {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}}
    first, second = (held, request) if provider in _needs_schema else (request, held)
    try:
        return read(_complete(provider, first, deadline))
    except BadReply as failure:
        try:
            answer = read(_complete(provider, second, deadline))
        except ModelFailed:
            raise failure from None
    (_needs_schema.add if second is held else _needs_schema.discard)(provider)
    return answer


def _complete(provider: Provider, request: dict[str, Any], deadline: float) -> Reply:
    from aiassist.llm.transport import post  # a site with no model does not pay for the import

    budget.spend()
    close_old_connections()  # a pooled connection is not held while the model thinks
    limit_name = "max_completion_tokens" if provider in _rejects_max_tokens else "max_tokens"
    status, body = post(provider, request | {limit_name: settings.OJ_LLM_MAX_TOKENS}, deadline - time.monotonic())
    if status in (400, 422) and limit_name == "max_tokens" and b"max_completion_tokens" in body:
        status, body = post(
            provider, request | {"max_completion_tokens": settings.OJ_LLM_MAX_TOKENS}, deadline - time.monotonic()
        )
        if status == 200:
            _rejects_max_tokens.add(provider)
    try:
        reply = read_response(status, body)
    except BadReply:
        raise
    except ModelFailed as failure:
        # The server's own words, for the log alone.
        raise failure from ValueError(_without_key(provider, body.decode(errors="replace")))
    secret = len(provider.api_key) >= SHORTEST_SECRET_CHARS
    return replace(reply, text=_without_key(provider, reply.text)) if secret else reply


def _without_key(provider: Provider, text: str) -> str:
    return text.replace(provider.api_key, "[key]") if provider.api_key else text
