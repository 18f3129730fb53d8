"""Make a study plan."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from aiassist.models import Plan, PlanItem
from aiassist.study.candidates import Candidate, candidates_for, named_topics
from aiassist.study.choosing import Role
from aiassist.study.order import all_prerequisites

MOST_PLANS = 20
REASON_LIMIT_CHARS = 300


def make_plan(
    user: User, topics: Sequence[str] = (), *, order: Sequence[str] = (), reasons: Mapping[str, str] | None = None
) -> Plan:
    """`order` and `reasons` are a model's, by `Candidate.key`."""
    if not (candidates := candidates_for(user, topics)):
        raise ValidationError(_("There is nothing left to read or solve for this plan. Choose other topics."))
    ordered = arranged(candidates, order)
    weak = [it.topic for it in candidates if it.role == Role.WEAK]
    aims = named_topics(topics) or list(dict.fromkeys(weak or (it.topic for it in candidates)))
    with transaction.atomic():
        list(User.objects.select_for_update().filter(pk=user.pk).values_list("pk"))  # two at once must not both fit
        if user.plans.count() >= MOST_PLANS:
            raise ValidationError(_("You can keep {count} plans. Delete one to make another.").format(count=MOST_PLANS))
        plan = Plan.objects.create(user=user, topics=aims, ordered_by_model=ordered != candidates)
        PlanItem.objects.bulk_create(_item(plan, it, (reasons or {}).get(it.key, "")) for it in ordered)
    return plan


def arranged(candidates: Sequence[Candidate], order: Sequence[str]) -> list[Candidate]:
    """As near to `order` as the prerequisites allow. What it leaves out comes last, unless something needs it."""
    wishes = {key: place for place, key in enumerate(dict.fromkeys(order))}
    left = sorted(candidates, key=lambda it: wishes.get(it.key, len(wishes)))
    placed = []
    while left:
        waiting = {it.topic for it in left}
        placed.append(next(it for it in left if not all_prerequisites(it.topic) & waiting))
        left.remove(placed[-1])
    return placed


def _item(plan: Plan, it: Candidate, reason: str) -> PlanItem:
    # A NUL or a lone surrogate could not be stored.
    reason = "".join(filter(str.isprintable, " ".join(reason.split())))[:REASON_LIMIT_CHARS]
    return PlanItem(plan=plan, problem=it.problem, document=it.document, model_reason=reason, **asdict(it.step))
