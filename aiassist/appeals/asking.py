"""The three roles of a model. Each is handed its step's inputs and nothing else, and touches no row of the case."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pydantic
from django.utils.translation import gettext as _

from aiassist import prompting
from aiassist.appeals.pointers import conflicts_of
from aiassist.appeals.shapes import (
    PROSE_CHARS,
    REMEDIES,
    Action,
    Advice,
    Brief,
    Case,
    Cause,
    Disclosure,
    Opinion,
    Proposal,
    Recommendation,
    Terms,
)
from aiassist.appeals.showing import DRAFTER_LANGUAGE
from aiassist.llm.client import Messages
from aiassist.llm.errors import BadReply
from aiassist.llm.replies import Reply, objects_in, refuse_circling, storable_text
from aiassist.opinion.form import WRONG_FORM
from aiassist.opinion.reading import ECHO
from judge.engine.languages import LANGUAGES
from teaching.replay.editions import Frozen

PROSE_TOKENS = 700
DRAFT_TOKENS = 3500
JSON_CHARS = 16_000
STATEMENT_CHARS = 8000  # of which a prompt shows all

_PROSE = {"type": "string", "maxLength": PROSE_CHARS}


@dataclass(frozen=True)
class Question:
    messages: Messages
    read: Callable[[Reply], Frozen]
    tokens: int
    schema: dict[str, Any]


def argue(side: str, terms: Terms, case: Case, disclosure: Disclosure) -> Question:
    messages = prompting.in_askers_language(
        _messages(side, terms, case.language, case=case, evidence=disclosure.evidence)
    )

    def read(reply: Reply) -> Opinion:
        opinion = _validated(Opinion, _object_in(reply, Opinion))
        _check_prose(opinion.argument, messages)
        return opinion

    return Question(
        messages, read, PROSE_TOKENS, _schema(argument=_PROSE, strength={"enum": ["weak", "fair", "strong"]})
    )


def recommend(terms: Terms, case: Case, disclosure: Disclosure, defence: Opinion, challenge: Opinion) -> Question:
    facts = {"case": case, "evidence": disclosure.evidence, "defence": defence, "challenge": challenge}
    messages = prompting.in_askers_language(_messages("recommendation", terms, case.language, **facts))

    def read(reply: Reply) -> Recommendation:
        advice = _validated(Advice, _object_in(reply, Advice))
        _check_prose(advice.reasons, messages)
        return Recommendation(**vars(advice), conflicts=conflicts_of(advice.cause, case, disclosure.evidence))

    return Question(messages, read, PROSE_TOKENS, _schema(reasons=_PROSE, cause={"enum": list(Cause)}))


def propose(brief: Brief) -> Question:
    fields: dict[str, Any] = {"action": {"enum": brief.actions}}
    if brief.cause == Cause.LIMIT:
        fields["limit"] = {"type": "integer"}
    elif brief.actions[0] not in REMEDIES[Cause.TEST]:
        fields["text"] = {"type": "string"}

    def read(reply: Reply) -> Proposal:
        given = _object_in(reply, Proposal)
        proposal = _validated(Proposal, {name: given[name] for name in fields if name in given})
        if proposal.action not in brief.actions:
            raise BadReply(_("The model chose a change that does not suit this cause."))
        if proposal.action == Action.STATEMENT:
            refuse_circling(proposal.text)
        return proposal

    messages = _messages("proposal", brief.terms, DRAFTER_LANGUAGE, brief=brief)
    return Question(messages, read, DRAFT_TOKENS, _schema(**fields))


QUESTIONS: dict[str, Callable[..., Question]] = {
    "defence": functools.partial(argue, "defence"),
    "challenge": functools.partial(argue, "challenge"),
    "recommendation": recommend,
    "proposal": propose,
}


def _messages(template: str, terms: Terms, language: str, **facts: Any) -> Messages:
    facts |= {"problem": terms, "allowance": terms, "samples": terms.samples, "starter": terms.starter}
    facts["language"] = LANGUAGES[language]
    system, user = (prompting.render(name, **facts) for name in ("system", f"appeal/{template}"))
    return [{"role": "system", "content": system}, {"role": "user", "content": user}]


def _object_in(reply: Reply, shape: type[Frozen]) -> dict[str, Any]:
    text = reply.whole()  # repair would close a reply that was cut off, and hide the loss
    if (start := text.find("{")) < 0 or len(text) - start > JSON_CHARS:
        raise BadReply(WRONG_FORM)
    given = next((it for it in objects_in(text[start:]) if it.keys() & shape.model_fields.keys()), {})
    kept = {name: given[name] for name in shape.model_fields if name in given}
    return {name: storable_text(value) if isinstance(value, str) else value for name, value in kept.items()}


def _validated(shape: Any, given: dict[str, Any]) -> Any:
    words = {name: str(given[name]).strip().lower() for name in ("cause", "strength", "action") if name in given}
    try:
        return shape.model_validate(given | words)
    except pydantic.ValidationError:
        raise BadReply(WRONG_FORM) from None


def _check_prose(text: str, messages: Messages) -> None:
    refuse_circling(text)
    if prompting.is_echo(text, messages):
        raise BadReply(_(ECHO))


def _schema(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
