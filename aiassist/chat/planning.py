"""End a turn with a study plan. The model orders and explains the candidates; without it, code's order stands."""

from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.chat.briefing import Briefing
from aiassist.chat.desk import Desk
from aiassist.knowledge.spotting import topics_in
from aiassist.llm.client import ask_in_step
from aiassist.llm.errors import BadReply, ModelFailed
from aiassist.llm.replies import MENDED_LIMIT_CHARS, Reply, objects_in, storable_text
from aiassist.no_code import without_code
from aiassist.prompting import in_askers_language
from aiassist.study.candidates import Candidate, candidates_for
from aiassist.study.choosing import MOST_AIMS
from aiassist.study.plans import make_plan

PLAN_TOKENS = 1200
STAGE = gettext_noop("Ordering the plan")
MADE = gettext_noop("Your study plan is saved. It ticks itself off as you read and solve.")


@dataclass(frozen=True)
class Advice:
    summary: str = ""
    reasons: dict[str, str] = field(default_factory=dict)  # by key, in the model's order


def plan(desk: Desk, briefing: Briefing) -> None:
    """Raises ValidationError where no plan can be made."""
    desk.lease.save(stage=STAGE, citations=desk.citations)
    topics, advice = list(topics_in(desk.turn.question))[:MOST_AIMS], Advice()
    if candidates := candidates_for(desk.user, topics):
        try:
            advice = _advice(desk, briefing, candidates)
        except ModelFailed as failure:
            desk.notice(_("{failure} The site ordered the plan instead.").format(failure=failure))
    desk.filters()
    with transaction.atomic():  # so a turn that was stopped or taken over leaves no plan
        made = make_plan(desk.user, topics, order=list(advice.reasons), reasons=advice.reasons)
        desk.lease.finish(stage=gettext_noop("Done"), plan=made, text="\n\n".join([advice.summary, _(MADE)]).strip())


def read_advice(reply: Reply, keys: list[str]) -> Advice:
    """Always without code: a plan is read long after the turn, whatever work has been set by then."""
    for found in objects_in(reply.whole()[: 2 * MENDED_LIMIT_CHARS]):
        steps = found["steps"] if isinstance(found.get("steps"), list) else []
        known = [step for step in steps if isinstance(step, dict) and step.get("key") in keys]
        if known:
            return Advice(_prose(found.get("summary")), {step["key"]: _prose(step.get("why")) for step in known})
    raise BadReply(_("The model named none of the plan's items."))


def _advice(desk: Desk, briefing: Briefing, candidates: list[Candidate]) -> Advice:
    keys, words = [it.key for it in candidates], {"type": "string"}
    step = {"type": "object", "properties": {"key": {"enum": keys}, "why": words}, "required": ["key", "why"]}
    fields = {"summary": words, "steps": {"type": "array", "items": step, "maxItems": len(keys)}}
    schema = {"type": "object", "properties": fields, "required": list(fields)}
    listed = "\n".join(f"{it.key} | {it.topic} | {it.title} | {it.why}" for it in candidates)
    messages = in_askers_language(briefing.messages("chat/plan", candidates=listed))
    return ask_in_step(desk.turn, _(STAGE), desk.user, messages, lambda it: read_advice(it, keys), PLAN_TOKENS, schema)


def _prose(value: object) -> str:
    return without_code(storable_text(value)) if isinstance(value, str) else ""
