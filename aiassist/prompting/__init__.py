"""Fill in the templates in `prompts/`, or those that stand in for them.

Facts may be any objects: a template gets plain copies of only those parts that its default names. What people and
programs wrote goes through `quote` in the default, and then no template can print it unfenced.
"""

import contextlib
import logging
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

from aiassist.llm.client import Messages
from aiassist.prompting.data import quote as quote
from aiassist.prompting.layers import Layers, layers_for
from aiassist.prompting.locales import in_askers_language as in_askers_language
from aiassist.prompting.syntax import BrokenPrompt
from judge.engine.languages import LANGUAGES
from judge.offering import starter_of
from judge.rulebook import rules_of
from problems.models import Problem
from problems.samples import samples_of

MOST_SAMPLES = 2

log = logging.getLogger(__name__)
_about: ContextVar[Problem | None] = ContextVar("about", default=None)


def messages_for(template: str, problem: Problem, language: str, **facts: Any) -> Messages:
    facts |= facts_of(problem, language)
    layers = layers_for(problem.owner_id)
    system, user = (_render(name, facts, layers) for name in ("system", template))
    return [{"role": "system", "content": system}, {"role": "user", "content": user}]


def render(template: str, **facts: Any) -> str:
    """A teacher's own templates apply where the facts hold their `problem` or a `case` of it, and within `about`."""
    named = (facts.get("problem"), getattr(facts.get("case"), "problem", None), _about.get())
    problem = next((it for it in named if hasattr(it, "owner_id")), None)
    return _render(template, facts, layers_for(getattr(problem, "owner_id", None)))


@contextlib.contextmanager
def about(problem: Problem) -> Iterator[None]:
    """For this thread, and so not for its steps."""
    before = _about.set(problem)
    try:
        yield
    finally:
        _about.reset(before)


def facts_of(problem: Problem, language: str) -> dict[str, Any]:
    facts = {"problem": problem, "language": LANGUAGES[language], "samples": samples_of(problem)[:MOST_SAMPLES]}
    return facts | {"starter": starter_of(problem, language), "allowance": rules_of(problem).allowance_for(language)}


def is_echo(text: str, messages: Messages) -> bool:
    """Whether an answer only says again a piece of the question, as a small model's often does."""
    return any(" ".join(text.split()) in " ".join(message["content"].split()) for message in messages)


def _render(name: str, facts: dict[str, Any], layers: Layers) -> str:
    while True:
        try:
            return layers.render(name, facts)
        except BrokenPrompt as fault:
            if not (dropped := layers.drop(fault.name)):
                raise
            log.warning("The prompt %s failed, so what it overrides is used. %s", dropped, fault)
