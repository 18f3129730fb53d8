"""Ask the first provider, then the fallback, until one gives an answer that the caller can use."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar

from django.conf import settings

from accounts.models import User
from aiassist.llm.errors import TOO_SLOW, ModelAway, ModelFailed
from aiassist.llm.exchange import Exchange, Tools
from aiassist.llm.exchange import Messages as Messages
from aiassist.llm.habits import habits_of as habits_of
from aiassist.llm.providers import NO_MODEL, Provider, providers
from aiassist.llm.replies import Reply
from aiassist.llm.sending import Listener
from aiassist.steps import Step, StepTimedOut, run_step, seconds_left
from judge.queue.job import Job

T = TypeVar("T")

TRIES = 3
SPARE_SECONDS = 5  # a step outlasts its requests, so that their own failure is what the user reads
LAST_SECONDS = 0.05

log = logging.getLogger(__name__)
_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


def ask(
    user: User,
    messages: Messages,
    read: Callable[[Reply], T],
    tokens: int,
    schema: dict[str, Any] | None = None,
    *,
    on_text: Listener | None = None,
    tools: Tools = (),
) -> T:
    """`read` turns the reply into a value, or raises BadReply. `schema` is the JSON schema that it expects, if any.

    `tokens` is ample for the answer. It stops a model that rambles long before the deadline would.
    `on_text` gets all of the answer so far, a few times a second, and "" whenever what it had no longer stands.
    With `tools`, the reply may have `calls`, and may be empty.
    """
    failure, servers = ModelFailed(NO_MODEL), providers()
    for number, provider in enumerate(servers):
        left = min(seconds_left() - LAST_SECONDS, _deadline.get() - time.monotonic())
        # A server that stalls must leave the fallback its turn.
        seconds = min(settings.OJ_LLM_TIMEOUT_SECONDS, left / (len(servers) - number))
        try:
            return Exchange(user, provider, messages, tokens, seconds, on_text, tools).answer(read, schema)
        except ModelFailed as error:
            log.warning("The model %s failed: %s %r", provider.model, error, provider.words_behind(error))
            failure = error
            if on_text:
                on_text("")
    raise failure


def asking_step(name: str, work: Callable[..., Any], needs: Sequence[Step] = ()) -> Step:
    """A step for work that asks a model once. All its tries together take no longer than one may."""
    seconds, deadline = settings.OJ_LLM_TIMEOUT_SECONDS * max(1, len(providers())), None

    def within_deadline(*results: Any) -> Any:
        nonlocal deadline
        deadline = deadline or time.monotonic() + seconds
        before = _deadline.set(deadline)
        try:
            return work(*results)
        except ModelAway as failure:
            if time.monotonic() + (failure.retry_after or 0) >= deadline:
                raise ModelFailed(str(failure)) from None
            raise
        finally:
            _deadline.reset(before)

    return Step(name, within_deadline, seconds + SPARE_SECONDS, tuple(needs), TRIES)


def ask_in_step(
    job: Job,
    name: str,
    user: User,
    messages: Messages,
    read: Callable[[Reply], T],
    tokens: int,
    schema: dict[str, Any] | None = None,
    *,
    on_text: Listener | None = None,
) -> T:
    """Raises only ModelFailed, or what `read` and `on_text` do."""
    step = asking_step(name, lambda: ask(user, messages, read, tokens, schema, on_text=on_text))
    try:
        return run_step(job, name, step.work, step.seconds, step.tries)
    except StepTimedOut:
        raise ModelFailed(TOO_SLOW) from None


def fault_of(provider: Provider) -> str:
    """Why the provider gives no answer to a trivial question, or an empty string. For the operator's eyes."""
    question = [{"role": "user", "content": "Say OK."}]
    try:
        Exchange(None, provider, question, 16, settings.OJ_LLM_TIMEOUT_SECONDS).answer(lambda reply: reply.text, None)
    except ModelFailed as error:
        return f"{error} {provider.words_behind(error)[:300]}".strip()
    return ""
