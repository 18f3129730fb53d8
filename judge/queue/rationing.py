"""How many jobs one user may start. Counted from rows, so it holds across processes and doors."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from judge.errors import TooMany
from judge.queue.job import Job, Priority, Status


def take_turns(user: User) -> None:
    """Lock the user's row until the transaction ends, so that requests sent together find each other's rows."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def check_ration(model: type[Job], user: User, *, per_minute: int, unfinished: int) -> None:
    """Call inside the transaction that saves the job."""
    if not settings.OJ_RATE_LIMITS:
        return
    take_turns(user)
    own = model._default_manager.filter(model.rationed, user=user, priority__lt=Priority.BACKGROUND)
    name = model._meta.verbose_name_plural
    if own.filter(created_at__gt=timezone.now() - timedelta(minutes=1)).count() >= per_minute:
        raise TooMany(f"You may start {per_minute} {name} a minute. Try again shortly.", 60)
    if own.exclude(status=Status.DONE).count() >= unfinished:
        raise TooMany(f"You may have {unfinished} {name} waiting at a time. Try again when one has finished.", 5)
