"""Submit at most once for a key that the client chose, so that it can safely send a request again."""

from collections.abc import Callable
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from judge.errors import KeyReused, TooMany, Unavailable
from judge.models import Submission
from judge.queue.rationing import take_turns


@dataclass(frozen=True)
class Receipt:
    key: str
    fingerprint: str  # of the request


def submit_once(user: User, receipt: Receipt, submit: Callable[[], Submission]) -> Submission:
    """`submit` checks the request and passes the receipt to the action. A repeated request meets none of its checks."""
    if earlier := _earlier(user, receipt):
        return earlier
    try:
        return submit()
    except (IntegrityError, PermissionDenied, TooMany, Unavailable, ValidationError):
        # Its twin may have got in meanwhile, and taken the key, the last of the ration or the last second.
        with transaction.atomic():
            take_turns(user)
            if earlier := _earlier(user, receipt):
                return earlier
        raise


def _earlier(user: User, receipt: Receipt) -> Submission | None:
    found = list(
        Submission.objects.filter(user=user, request_key=receipt.key).order_by().values_list("pk", "request_hash")
    )
    if not found:
        return None
    ((pk, fingerprint),) = found
    if fingerprint != receipt.fingerprint:
        raise KeyReused(
            _("You have used this Idempotency-Key for another request. Make a new key for each submission.")
        )
    if submission := Submission.objects.visible_to(user).filter(pk=pk).first():
        return submission
    raise PermissionDenied(_("This was submitted earlier, and cannot be opened while you sit an exam or a contest."))
