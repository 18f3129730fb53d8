"""Each user's time zone, in which their times are shown and typed. Quotas and rations keep the site's days."""

from datetime import date, datetime, time
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def validate_zone(name: str) -> None:
    if name not in zone_names():
        raise ValidationError(_("That is not a time zone. Give a name such as Europe/Berlin."))


class Zone(ZoneInfo):
    def tzname(self, moment: datetime | None, /) -> str | None:
        """Many zones have only an offset for a short name, and “11:30 -05” does not read as a time in a zone."""
        name = super().tzname(moment)
        return f"UTC{name}" if name and name.startswith(("+", "-")) else name


def zone_of(user: object) -> ZoneInfo:
    try:
        return Zone(getattr(user, "time_zone", "") or settings.TIME_ZONE)
    except KeyError:  # the row was written on a machine that knows more zones
        return Zone(settings.TIME_ZONE)


def site_day(moment: datetime | None = None) -> date:
    """In the active zone, a user could begin a new day by changing theirs."""
    return timezone.localdate(moment, timezone.get_default_timezone())


def start_of_site_day(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone())


def typed_moment(typed: datetime) -> datetime:
    """A time with no offset is in the active zone, where it must occur exactly once."""
    if timezone.is_aware(typed):
        return typed
    zone = timezone.get_current_timezone()
    first, second = typed.replace(tzinfo=zone, fold=0), typed.replace(tzinfo=zone, fold=1)
    shift = first.utcoffset() - second.utcoffset()  # type: ignore[operator]
    if not shift:
        return first
    if shift.days >= 0:
        refusal = _("{time} occurs twice in {zone}, as the clocks go back then. Choose another time.")
    else:
        refusal = _("{time} does not exist in {zone}, as the clocks go forward then. Choose another time.")
    raise ValidationError(refusal.format(time=f"{typed:%Y-%m-%d %H:%M}", zone=zone))
