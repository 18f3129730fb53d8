"""Runs on their sender's own terms. Each is known by a token, and they come in batches, so they have their own ration.

They are closed to someone who sits an exam or contest: their sources can be read back, and could be notes.
"""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from accounts.models import User
from contests.standpoint import standpoint_of
from judge.engine.code import Code
from judge.engine.exact import Terms
from judge.errors import TooMany, Unavailable
from judge.models import Run
from judge.queue.job import Status
from judge.queue.queues import JUDGE
from judge.queue.rationing import take_turns
from judge.run_bytes import columns_for

PER_MINUTE = 600
UNFINISHED = 200
MB_PER_HOUR = 1024


@dataclass(frozen=True)
class Order:
    code: Code  # as it has passed `judge.intake`
    terms: Terms = field(default_factory=Terms)
    stdin: bytes = b""
    expected_output: bytes | None = None
    callback_url: str = ""
    as_sent: Mapping[str, Any] = field(default_factory=dict)


def runs_of(user: User) -> QuerySet[Run]:
    if standpoint_of(user).sitting_since:
        raise PermissionDenied("This API is closed while you sit an exam or a contest.")
    return Run.objects.filter(user=user, token__isnull=False)


def place(user: User, orders: Sequence[Order]) -> list[Run]:
    """All of them, or none."""
    own, runs = runs_of(user), [_row(user, order) for order in orders]
    with transaction.atomic():
        if settings.OJ_RATE_LIMITS:
            take_turns(user)
            _check_ration(own, runs)
        for run in runs:
            run.save()
            JUDGE.wake()
    return runs


def _row(user: User, order: Order) -> Run:
    return Run(
        user=user,
        token=uuid.uuid4(),
        language=order.code.language,
        source=order.code.source,
        terms=asdict(order.terms),
        as_sent=order.as_sent,
        expected_output=order.expected_output,
        callback_url=order.callback_url,
        callback_due=timezone.now() if order.callback_url else None,
        size_bytes=len(order.code.source.encode()) + len(order.stdin) + len(order.expected_output or b""),
        **columns_for("stdin", order.stdin),
    )


def _check_ration(own: QuerySet[Run], new: Sequence[Run]) -> None:
    now = timezone.now()
    used = own.filter(created_at__gt=now - timedelta(hours=1)).aggregate(
        runs=Count("created_at", filter=Q(created_at__gt=now - timedelta(minutes=1))), size=Sum("size_bytes", default=0)
    )
    if used["runs"] + len(new) > PER_MINUTE:
        raise TooMany(f"You may start {PER_MINUTE} submissions a minute. Try again shortly.", 60)
    if used["size"] + sum(run.size_bytes for run in new) > MB_PER_HOUR << 20:
        raise TooMany(f"Your sources, inputs and outputs may come to {MB_PER_HOUR:,} MiB an hour.", 600)
    # One status at a time, or SQLite reads all of the user's rows.
    if sum(own.filter(status=it).count() for it in (Status.QUEUED, Status.RUNNING)) + len(new) > UNFINISHED:
        raise Unavailable("queue is full")
