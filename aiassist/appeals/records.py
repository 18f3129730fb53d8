"""The steps of an appeal: what each is given, and how its result is kept."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.appeals import shapes
from aiassist.models import Appeal, AppealRecord
from teaching.replay.editions import Frozen, hash_of

MOST_RECORDS = 200

Hashes = Mapping[str, str]


@dataclass(frozen=True)
class StepKind:
    name: str
    role: str  # "code", "model" or "teacher"
    shape: type[Frozen]
    inputs: tuple[str, ...] = ()  # other steps; or `problem` as it now stands, or a `replay`
    optional: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return _(self.name)


_HEARD = ("terms", "case", "disclosure")
STEPS = {
    "case": StepKind(gettext_noop("The frozen case"), "code", shapes.Case),
    "results": StepKind(gettext_noop("The frozen results"), "code", shapes.Results),
    "terms": StepKind(gettext_noop("The frozen statement"), "code", shapes.Terms),
    "evidence": StepKind(gettext_noop("The evidence"), "code", shapes.Evidence, ("case", "results", "problem")),
    "disclosure": StepKind(gettext_noop("What the models are shown"), "teacher", shapes.Disclosure, ("evidence",)),
    "defence": StepKind(gettext_noop("The opinion for the verdict"), "model", shapes.Opinion, _HEARD),
    "challenge": StepKind(gettext_noop("The opinion against the verdict"), "model", shapes.Opinion, _HEARD),
    "recommendation": StepKind(
        gettext_noop("The recommendation"), "model", shapes.Recommendation, (*_HEARD, "defence", "challenge")
    ),
    "cause": StepKind(gettext_noop("The cause"), "teacher", shapes.Attribution, ("evidence",), ("recommendation",)),
    "rejudge": StepKind(gettext_noop("The rejudge"), "teacher", shapes.Remedy, ("case", "cause")),
    "brief": StepKind(
        gettext_noop("What the drafter is shown"), "teacher", shapes.Brief, ("cause", "evidence", "problem")
    ),
    "proposal": StepKind(gettext_noop("The model's draft"), "model", shapes.Proposal, ("brief",)),
    "draft": StepKind(gettext_noop("The drafted change"), "code", shapes.Draft, ("cause", "evidence"), ("proposal",)),
    "approval": StepKind(gettext_noop("The approval"), "teacher", shapes.Approval, ("draft", "replay")),
    "application": StepKind(gettext_noop("The change is applied"), "teacher", shapes.Remedy, ("approval",)),
    "decision": StepKind(gettext_noop("The decision"), "teacher", shapes.Decision, ("case",), ("cause",)),
}


def result_of(record: AppealRecord) -> Any:
    return STEPS[record.step].shape.model_validate(record.result)


def inputs_for(step: str, known: Hashes) -> dict[str, str]:
    """Of the known hashes, exactly those that the step states."""
    kind = STEPS[step]
    return {name: known[name] for name in (*kind.inputs, *filter(known.__contains__, kind.optional))}


def handed_to(appeal: Appeal, step: str, known: Hashes) -> dict[str, Any]:
    """The results that the step states as its inputs, by name. They are all the arguments that its work gets."""
    stated = {name: content_hash for name, content_hash in inputs_for(step, known).items() if name in STEPS}
    found = {it.content_hash: it for it in appeal.records.filter(content_hash__in=stated.values())}
    return {name: result_of(found[content_hash]) for name, content_hash in stated.items()}


def find(appeal: Appeal, step: str, known: Hashes) -> AppealRecord | None:
    inputs = inputs_for(step, known)
    return next((it for it in appeal.records.filter(step=step) if it.inputs == inputs), None)


def keep(
    appeal: Appeal, step: str, known: Hashes, result: Frozen, by_name: str = "", *, hidden: bool = False
) -> AppealRecord:
    """The caller has locked the appeal. Where the step's latest result is the same, nothing is added."""
    inputs, content = inputs_for(step, known), STEPS[step].shape.model_validate(result).model_dump(mode="json")
    content_hash = hash_of([appeal.pk, step, inputs, content])
    if (latest := appeal.records.filter(step=step).last()) and latest.content_hash == content_hash:
        return latest
    if step != "decision" and appeal.records.count() >= MOST_RECORDS:
        raise ValidationError(_("A case may have {count} results. Decide it.").format(count=MOST_RECORDS))
    return appeal.records.create(
        step=step, inputs=inputs, result=content, content_hash=content_hash, holds_hidden=hidden, by_name=by_name
    )
