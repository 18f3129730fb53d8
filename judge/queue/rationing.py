"""How many jobs one user may start. Counted from rows, so it holds across processes and doors."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from judge.errors import TooMany
from judge.queue.job import UNFINISHED, Job, Priority

JOB_NAMES = {
    "explanations": pgettext_lazy("jobs", "explanations"),
    "runs": pgettext_lazy("jobs", "runs"),
    "similarity checks": pgettext_lazy("jobs", "similarity checks"),
    "solves": pgettext_lazy("jobs", "solves"),
    "submissions": pgettext_lazy("jobs", "submissions"),
    "trials": pgettext_lazy("jobs", "trials"),
    "turns": pgettext_lazy("jobs", "turns"),
}


def take_turns(user: User) -> None:
    """Lock the user's row until the transaction ends, so that requests sent together find each other's rows."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def check_ration(model: type[Job], user: User, *, per_minute: int, unfinished: int) -> None:
    """Call inside the transaction that saves the job."""
    if not settings.OJ_RATE_LIMITS:
        return
    take_turns(user)
    rows = model._default_manager.filter(model.rationed)
    watched = rows.filter(priority__lt=Priority.BACKGROUND)
    plural = str(model._meta.verbose_name_plural)
    name = JOB_NAMES.get(plural, plural)
    # Both checks go by indexes, and read only the rows that they count.
    recent = rows.filter(user=user, created_at__gt=timezone.now() - timedelta(minutes=1))
    if watched.filter(pk__in=recent.values("pk")).count() >= per_minute:
        raise TooMany(
            _("You may start {per_minute} {name} a minute. Try again shortly.").format(
                per_minute=per_minute, name=name
            ),
            60,
        )
    # The sum keeps the database from going by the index of users.
    if watched.alias(sender=F("user") + 0).filter(sender=user.pk, status__in=UNFINISHED).count() >= unfinished:
        raise TooMany(
            _("You may have {unfinished} {name} waiting at a time. Try again when one has finished.").format(
                unfinished=unfinished, name=name
            ),
            5,
        )
