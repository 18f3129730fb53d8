"""The daily caps on requests to models: the site's, and each user's share of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Manager
from django.utils import timezone

from accounts.models import User
from aiassist.llm.errors import ModelFailed
from aiassist.models import DailyShare, DailyUse
from judge.errors import TooMany

USED_UP = "This site has used up today's requests to the model. They start again at midnight."
SHARE_USED_UP = "You have used your share of today's requests to the model ({}). It starts again at midnight."


@dataclass(frozen=True)
class _Cap:
    rows: Manager[Any]
    key: dict[str, Any]
    most: int
    refusal: str


def check(user: User) -> None:
    """Refuse early what could only be refused after a wait in the queue."""
    if not settings.OJ_RATE_LIMITS:
        return
    now = timezone.localtime()
    for cap in _caps(user):
        if (cap.rows.filter(**cap.key).values_list("requests", flat=True).first() or 0) >= cap.most:
            midnight = now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
            raise TooMany(cap.refusal, int(midnight.timestamp() - now.timestamp()) + 1)


@transaction.atomic
def spend(user: User | None) -> None:
    """Count one request against both caps or neither. Updates are conditional, so racing workers cannot pass one."""
    for cap in _caps(user):
        today = cap.rows.filter(pk=cap.rows.get_or_create(**cap.key)[0].pk)
        if settings.OJ_RATE_LIMITS:
            today = today.filter(requests__lt=cap.most)
        if not today.update(requests=F("requests") + 1):
            raise ModelFailed(cap.refusal)


def _caps(user: User | None) -> Iterator[_Cap]:
    day, share = timezone.localdate(), settings.OJ_LLM_USER_DAILY_REQUESTS
    yield _Cap(DailyUse.objects, {"day": day}, settings.OJ_LLM_DAILY_REQUESTS, USED_UP)
    if user:
        yield _Cap(DailyShare.objects, {"day": day, "user": user}, share, SHARE_USED_UP.format(share))
