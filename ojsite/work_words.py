"""A piece of work's rules and times in plain words. The pages and the API tell the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils import dateformat, timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from contests.models import Contest
from contests.seats import Phase, Seat
from judge.engine.languages import LANGUAGES
from judge.offering import is_among
from problems.models import Help

HELP = {
    Help.NONE.value: gettext_lazy("There is no AI help."),
    Help.HINT.value: gettext_lazy("AI help goes as far as explained verdicts and hints."),
    Help.EXPLAIN.value: gettext_lazy("AI help goes as far as the approach, without full solutions."),
    Help.FULL.value: gettext_lazy("AI help may give full solutions, where the problem allows that."),
}


@dataclass(frozen=True)
class Status:
    words: str
    until: datetime | None = None  # what a clock counts down to


def when(moment: datetime) -> str:
    return dateformat.format(timezone.localtime(moment), _("D j M Y, H:i T"))


def length(minutes: int) -> str:
    days, rest = divmod(minutes, 24 * 60)
    hours, rest = divmod(rest, 60)
    parts = {
        ngettext("{count} day", "{count} days", days): days,
        ngettext("{count} hour", "{count} hours", hours): hours,
        ngettext("{count} minute", "{count} minutes", rest): rest,
    }
    return " ".join(words.format(count=count) for words, count in parts.items() if count) or _("less than a minute")


def status_of(seat: Seat) -> Status:
    window, now = seat.window, seat.now
    match seat.phase:
        case Phase.UPCOMING:
            return Status(_("Opens {when}").format(when=when(seat.contest.opens_at)), seat.contest.opens_at)
        case Phase.READY:
            return Status(_("Not started. Closes {when}").format(when=when(window.due_at)), window.due_at)
        case Phase.OPEN:
            words = _("Ends {when}") if seat.is_timed else _("Due {when}")
            return Status(words.format(when=when(window.due_at)), window.due_at)
        case Phase.LATE:
            lost = round(100 * (1 - window.share_kept(now)))
            words = (
                _("Late: a submission now loses {lost}. Closes {when}")
                if lost
                else _("Late: no penalty. Closes {when}")
            )
            return Status(words.format(lost=f"{lost}%", when=when(window.closes_at)), window.closes_at)
        case Phase.HANDED_IN:
            return Status(_("Handed in {when}").format(when=when(window.closes_at)))
    ending = _("The course is archived") if seat.archived else _("Closed {when}").format(when=when(window.closes_at))
    return Status(_("{ending}. Practice does not count").format(ending=ending) if seat.may_practise else ending)


def rules_of(seat: Seat) -> list[str]:
    return [*_times(seat), *_scoring(seat.contest), *_terms(seat)]


def _times(seat: Seat) -> Iterator[str]:
    contest, own = seat.contest, seat.participation
    words = (
        _("It opens on {opens}, and closes on {due}.")
        if seat.is_timed
        else _("It opens on {opens}, and is due on {due}.")
    )
    yield words.format(opens=when(contest.opens_at), due=when(contest.due_at))
    if contest.duration_minutes:
        yield _("You have {length} from when you start, or until it closes if that is sooner.").format(
            length=length(contest.duration_minutes)
        )
    if own and own.due_at and own.due_at > contest.due_at:
        yield _("You have an extension until {when}.").format(when=when(own.due_at))
    if own and own.extra_minutes:
        yield _("You have {length} of extra time.").format(length=length(own.extra_minutes))
    if contest.late_hours:
        words = (
            _("Late work is taken for {length}, and loses {lost} for each day begun.")
            if contest.late_percent
            else _("Late work is taken for {length}, and loses nothing.")
        )
        yield words.format(length=length(contest.late_hours * 60), lost=f"{contest.late_percent}%")
    yield _("A submission counts by when the site receives it. Code that is only in the editor is not handed in.")


def _scoring(contest: Contest) -> Iterator[str]:
    if contest.scoring == Contest.Scoring.ICPC:
        yield (
            _(
                "Most problems solved wins. Ties go by the minutes until each solution, "
                "plus {penalty_minutes} for each wrong try before it."
            ).format(penalty_minutes=contest.penalty_minutes)
        )
    elif contest.adds_up_subtasks:
        yield _("Your best score in each subtask counts, whichever of your submissions earned it.")
    elif contest.counting == Contest.Counting.BEST:
        yield _("Your best submission to each problem counts, with partial points where it has them.")
    else:
        yield _("Your last submission to each problem counts, with partial points where it has them.")
    if contest.freeze_minutes:
        yield _("The board is frozen for the last {length}.").format(length=length(contest.freeze_minutes))
    if contest.rated:
        yield _("It changes your rating.")
    if contest.is_withheld:
        yield _("You see your results when the teacher releases them. Until then you can run the samples.")


def _terms(seat: Seat) -> Iterator[str]:
    contest = seat.contest
    if contest.languages:
        names = [it.name for it in LANGUAGES.values() if is_among(it.id, contest.languages)]
        yield _("Write in {languages}.").format(languages=pgettext("between choices", " or ").join(names))
    if seat.is_timed:
        yield _("While you sit it, you have no AI help and cannot open your earlier solutions.")
    else:
        yield str(HELP[contest.help_level])
    if contest.practice:
        yield _("Its problems stay open for practice afterwards.")
