"""Fill in the templates in `prompts/`. What people and programs wrote goes in through `quote`: as data, and bounded."""

import functools
import re
from pathlib import Path
from typing import Any

from django.template import Context, Engine, Library

from aiassist.llm.client import Messages
from judge.engine.languages import LANGUAGES
from judge.offering import starter_of
from judge.rulebook import rules_of
from problems.models import Problem
from problems.samples import samples_of

MOST_SAMPLES = 2

register = Library()


def messages_for(template: str, problem: Problem, language: str, **facts: Any) -> Messages:
    facts |= {"problem": problem, "language": LANGUAGES[language], "samples": samples_of(problem)[:MOST_SAMPLES]}
    facts |= {"starter": starter_of(problem, language), "allowance": rules_of(problem).allowance_for(language)}
    return [{"role": "system", "content": render("system")}, {"role": "user", "content": render(template, **facts)}]


def render(template: str, **facts: Any) -> str:
    return _engine().get_template(f"{template}.txt").render(Context(facts, autoescape=False, use_l10n=False)).strip()


def is_echo(text: str, messages: Messages) -> bool:
    """Whether an answer only says again a piece of the question, as a small model's often does."""
    return any(" ".join(text.split()) in " ".join(message["content"].split()) for message in messages)


@register.filter
def quote(text: str, limit_chars: int) -> str:
    """In a fence that nothing in the text can close. A long text loses its middle: a traceback's cause is last."""
    text = text.strip("\n")
    if len(text) > limit_chars:
        text = f"{text[: limit_chars * 2 // 3]}\n[... left out ...]\n{text[-(limit_chars // 3) :]}"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


@register.filter
def numbered(source: str) -> str:
    return "\n".join(f"{number}| {line}" for number, line in enumerate(source.rstrip("\n").split("\n"), 1))


@functools.cache
def _engine() -> Engine:
    return Engine(dirs=[str(Path(__file__).with_name("prompts"))], builtins=[__name__], autoescape=False)
