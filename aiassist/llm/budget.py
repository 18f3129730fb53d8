"""The site's daily cap on requests to models."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from aiassist.llm.errors import ModelFailed
from aiassist.models import DailyUse
from judge.errors import TooMany

USED_UP = "This site has used up today's requests to the model. They start again at midnight."


def check() -> None:
    """Refuse early a job that could do nothing without the model."""
    now = timezone.localtime()
    used = DailyUse.objects.filter(day=now.date()).values_list("requests", flat=True).first() or 0
    if settings.OJ_RATE_LIMITS and used >= settings.OJ_LLM_DAILY_REQUESTS:
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
        raise TooMany(USED_UP, int(midnight.timestamp() - now.timestamp()) + 1)


def spend() -> None:
    """Count one request. The update is conditional, so workers side by side cannot pass the cap."""
    today = DailyUse.objects.filter(pk=DailyUse.objects.get_or_create(day=timezone.localdate())[0].pk)
    if settings.OJ_RATE_LIMITS:
        today = today.filter(requests__lt=settings.OJ_LLM_DAILY_REQUESTS)
    if not today.update(requests=F("requests") + 1):
        raise ModelFailed(USED_UP)
