"""A turn that rests on an explanation or a solve waits in no worker's hands, for that job needs a worker too.

Meanwhile it is running, under a lease that nobody renews.
"""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from aiassist import handover
from aiassist.models import Turn
from judge.queue import events
from judge.queue.job import Status
from judge.queue.queues import AI

LONGEST_WAIT = timedelta(hours=1)


def waiting_fields(stage: str) -> dict[str, Any]:
    return {"waits": True, "stage": stage, "status": Status.RUNNING, "lease_until": timezone.now() + LONGEST_WAIT}


def go_on(turns: QuerySet[Turn] | None = None) -> None:
    """Queue those that have no more to wait for. Readers call this, and so does the AI worker at each sweep."""
    waiting = (Turn.objects if turns is None else turns).filter(status=Status.RUNNING, waits=True)
    for turn in waiting.select_related("explanation", "solve"):
        if turn.explanation:
            handover.go_on_if_overdue(turn.explanation)
        if (awaited := turn.explanation or turn.solve) and not awaited.done:
            continue
        if waiting.filter(pk=turn.pk).update(status=Status.QUEUED, waits=False, lease_until=None):
            events.publish(turn)
            AI.wake()
