"""The daily caps on requests and tokens: the site's, and each user's share of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Manager, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.zones import site_day, start_of_site_day
from aiassist.llm.errors import ModelFailed
from aiassist.llm.tokens import Tokens
from aiassist.models import DailyModelUse, DailyShare, DailyUse
from judge.errors import TooMany

USED_UP = {
    "requests": gettext_noop("This site has used up today's requests to the model. They start again at midnight."),
    "tokens": gettext_noop("This site has used up today's tokens for the model. They start again at midnight."),
}
SHARE_USED_UP = {
    "requests": gettext_noop(
        "You have used your share of today's requests to the model ({most:,}). It starts again at midnight."
    ),
    "tokens": gettext_noop(
        "You have used your share of today's tokens for the model ({most:,}). It starts again at midnight."
    ),
}


@dataclass(frozen=True)
class Caps:
    requests: int
    tokens: int


@dataclass(frozen=True)
class _Account:
    rows: Manager[Any]
    key: dict[str, Any]
    caps: Caps | None = None
    words: dict[str, str] = field(default_factory=dict)

    def add(self, only_if: Q | None = None, **counts: int) -> bool:
        row, sums = self.rows.filter(only_if or Q(), **self.key), {name: F(name) + n for name, n in counts.items()}
        if row.update(**sums):
            return True
        self.rows.get_or_create(**self.key)  # the day's first
        return bool(row.update(**sums))

    def refusal(self, more_requests: int = 0, more_tokens: int = 0) -> str:
        if not self.caps:
            return ""
        used = self.rows.filter(**self.key).first() or self.rows.model()
        if used.requests + more_requests >= self.caps.requests:
            return _(self.words["requests"]).format(most=self.caps.requests)
        if used.prompt_tokens + used.completion_tokens + more_tokens >= self.caps.tokens:
            return _(self.words["tokens"]).format(most=self.caps.tokens)
        return ""


def site_caps() -> Caps | None:
    return Caps(settings.OJ_LLM_DAILY_REQUESTS, settings.OJ_LLM_DAILY_TOKENS) if settings.OJ_RATE_LIMITS else None


def user_caps() -> Caps | None:
    caps = Caps(settings.OJ_LLM_USER_DAILY_REQUESTS, settings.OJ_LLM_USER_DAILY_TOKENS)
    return caps if settings.OJ_RATE_LIMITS else None


def midnight() -> datetime:
    return start_of_site_day(site_day() + timedelta(days=1))


def check(user: User) -> None:
    """Refuse early what could only be refused after a wait in the queue."""
    for account in _accounts(user):
        if refusal := account.refusal():
            raise TooMany(refusal, int(midnight().timestamp() - timezone.now().timestamp()) + 1)


def leaves_another(user: User, tokens: int) -> bool:
    """Whether a request of this size could be followed by one more."""
    return not any(account.refusal(1, tokens) for account in _accounts(user))


@transaction.atomic
def spend(user: User | None, model: str = "") -> None:
    """Count one request against all caps or none. Updates are conditional, so racing workers cannot pass one.

    Its tokens are known only afterwards, so the requests that are under way when those run out still end.
    """
    for account in _accounts(user, model):
        caps = account.caps
        within = Q(requests__lt=caps.requests, prompt_tokens__lt=caps.tokens - F("completion_tokens")) if caps else None
        if not account.add(within, requests=1):
            raise ModelFailed(account.refusal())


@transaction.atomic
def settle(user: User | None, model: str, tokens: Tokens) -> None:
    for account in _accounts(user, model):
        account.add(prompt_tokens=tokens.prompt, completion_tokens=tokens.completion, estimated_tokens=tokens.estimated)


def _accounts(user: User | None, model: str = "") -> Iterator[_Account]:
    day = site_day()
    yield _Account(DailyUse.objects, {"day": day}, site_caps(), USED_UP)
    if user:
        yield _Account(DailyShare.objects, {"day": day, "user": user}, user_caps(), SHARE_USED_UP)
    if model:
        yield _Account(DailyModelUse.objects, {"day": day, "model": model})
