"""Which settings each kind of work has, and which of their values make sense together."""

import math
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.utils.translation import gettext as _

from contests.models import Contest
from contests.models.contests import YEARS
from judge.engine.languages import LANGUAGES

_SHARED = ["title", "description", "opens_at", "due_at", "languages", "withholds_results", "practice", "published"]
_OWN: dict[str, list[str]] = {
    Contest.Kind.HOMEWORK: ["late_hours", "late_percent", "counting", "help_level"],
    Contest.Kind.EXAM: ["duration_minutes", "counting"],
    Contest.Kind.CONTEST: ["duration_minutes", "scoring", "counting", "penalty_minutes", "freeze_minutes", "rated"],
}
SETTINGS = list(dict.fromkeys([*_SHARED, "weight", *(name for names in _OWN.values() for name in names)]))

# Until work closes it limits AI help on its problems for the whole site, so none may run for ever.
LONGEST_DAYS = 366
LONGEST_OPEN_CONTEST_DAYS = 31

Fault = tuple[str, str]  # a field, and what is wrong with it


def settings_of(contest: Contest) -> list[str]:
    return [*_SHARED, *_OWN[contest.kind], *(["weight"] if contest.course_id else [])]


def faults_of_time(field: str, moment: datetime) -> Iterator[Fault]:
    if moment.year not in YEARS:
        yield field, _("The year must be from {first} to {last}.").format(first=YEARS[0], last=YEARS[-1])


def faults_of(contest: Contest) -> Iterator[Fault]:
    """Each field is already valid by itself."""
    if faults := [*faults_of_time("opens_at", contest.opens_at), *faults_of_time("due_at", contest.due_at)]:
        yield from faults
    # Two times of one zone would be subtracted on the wall clock.
    elif (length := contest.due_at.astimezone(UTC) - contest.opens_at.astimezone(UTC)) <= timedelta(0):
        yield "due_at", _("It must be due after it opens.")
    elif length > timedelta(days=(days := LONGEST_DAYS if contest.course_id else LONGEST_OPEN_CONTEST_DAYS)):
        yield "due_at", _("It may be open for {days} days at most.").format(days=days)
    elif timedelta(minutes=contest.duration_minutes or 0) > length:
        yield "duration_minutes", _("The clock is longer than the time from opening to closing.")
    elif timedelta(minutes=contest.freeze_minutes) > length:
        yield "freeze_minutes", _("The freeze is longer than the contest.")
    if contest.late_percent and not contest.late_hours:
        yield "late_hours", _("A late penalty needs some hours in which late work is taken.")
    if contest.scoring == Contest.Scoring.ICPC and contest.counting == Contest.Counting.LAST:
        yield "counting", _("Under ICPC rules the first accepted submission counts. Choose the best, or IOI.")
    if not math.isfinite(contest.weight):
        yield "weight", _("The weight must be a number.")
    if unknown := [language for language in contest.languages if language not in LANGUAGES]:
        yield (
            "languages",
            _("The language {name} is unknown. Use: {known}.").format(
                name=repr(unknown[0]), known=", ".join(LANGUAGES)
            ),
        )
    if contest.pk and contest.participations.filter(started_at__lt=contest.opens_at).exists():
        yield "opens_at", _("Students started before that time, and would lose their work. Move the end instead.")
