"""Keep submissions' verdicts on record, and put the submissions back in the queue. The caller has locked their rows."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import F, QuerySet, Value
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from judge import intake
from judge.models import NO_RESULT, EarlierVerdict, Submission
from judge.queue.job import Priority, Status
from judge.queue.order import spread
from judge.queue.queues import JUDGE

BATCH = 5000  # a database takes only so many values in one statement
REASON_LENGTH = 500


def clean_reason(reason: str) -> str:
    if len(reason) > REASON_LENGTH:
        raise ValidationError(
            {"reason": _("The reason may have {reason_length} characters.").format(reason_length=REASON_LENGTH)}
        )
    return intake.clean_text(reason, "reason", limit_kb=4).strip()


def keep_verdicts(user: User, ids: Sequence[int], reason: str) -> None:
    """The database copies them, as making a model of each takes ten times as long."""
    sources: dict[str, Any] = {
        "submission_id": "pk",
        **{name: name for name in ("verdict", "score", "max_score", "problem_version")},
        "judged_at": "finished_at",
        "replaced_at": Value(timezone.now()),
        "replaced_by_name": Value(user.username),
        "reason": Value(reason),
    }
    for some in batches(ids):
        select, values = some.filter(status=Status.DONE).values_list(*sources.values()).query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {EarlierVerdict._meta.db_table} ({', '.join(sources)}) {select}", values)


def queue_again(ids: Sequence[int]) -> None:
    spread(Submission, ids, Priority.BACKGROUND)
    restart(ids, priority=Priority.BACKGROUND, explain=False)


def restart(ids: Sequence[int], **fields: Any) -> None:
    for some in batches(ids):
        some.update(
            status=Status.QUEUED,
            attempt=F("attempt") + 1,  # a worker that is judging it now loses its lease
            failures=0,
            losses=0,
            lease_until=None,
            finished_at=None,
            requeued_at=timezone.now(),
            **NO_RESULT,
            **fields,
        )
    JUDGE.wake()


def batches(ids: Sequence[int]) -> Iterator[QuerySet[Submission]]:
    for start in range(0, len(ids), BATCH):
        yield Submission.objects.filter(pk__in=ids[start : start + BATCH]).order_by()
