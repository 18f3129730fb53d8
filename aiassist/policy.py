"""The help rule: what a user may ask about a problem, and read again later."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User, Visitor
from contests.models import Contest, Task
from contests.seats import Seat
from contests.standpoint import standpoint_of
from judge.models import Submission
from judge.reports import as_seen_by
from problems.models import Help, Problem

LEVELS = [level for level in Help.values if level != Help.NONE]

# Each ruling's highest level, and why there is no more.
_RULINGS: dict[str, tuple[str, str]] = {
    "visitor": (Help.NONE, gettext_noop("Sign in to get help.")),
    "sitting": (Help.NONE, gettext_noop("There is no AI help while you sit an exam or a contest.")),
    "closed": (Help.NONE, gettext_noop("This problem is not open.")),
    "none": (Help.NONE, gettext_noop("The teacher has turned AI help off for this problem.")),
    "hint": (Help.HINT, gettext_noop("The teacher allows only explained verdicts and hints for this problem.")),
    "explain": (Help.EXPLAIN, gettext_noop("The teacher does not allow full solutions for this problem.")),
    # A repair judges the student's own program on the hidden tests.
    "awaited": (
        Help.EXPLAIN,
        gettext_noop("There are no full solutions until your results on this problem are released."),
    ),
    "full": (Help.FULL, ""),
}


@dataclass(frozen=True)
class Offers:
    explanation: bool
    levels: list[str]  # of a solve, which also needs a model: see `aiassist.llm.providers`
    reason: str  # why something is left out, or an empty string


def offers(user: Visitor, problem: Problem) -> Offers:
    return offers_under(ruling_on(user, problem))


def offers_under(ruling: str) -> Offers:
    level, reason = _RULINGS[ruling]
    levels = LEVELS[: Help.values.index(level)]
    return Offers(bool(levels), levels, reason and _(reason))


def offers_on(submission: Submission, user: User) -> Offers:
    """An explanation would give a withheld result away."""
    if as_seen_by(submission, user).withheld:
        return Offers(False, [], _("The result of this submission has not been released yet."))
    return offers(user, submission.problem)


def ruling_on(user: Visitor, problem: Problem) -> str:
    """Which part of the rule decides, as a key of `_RULINGS`."""
    return rulings_on(user, [problem.pk])[problem.pk]


def rulings_on(user: Visitor, ids: Collection[int]) -> dict[int, str]:
    if ruling := _ruling_on_all(user):
        return dict.fromkeys(ids, ruling)
    deleted = dict.fromkeys(ids, "closed")
    return deleted | dict(Problem.objects.filter(pk__in=ids).values_list("pk", _ruling(user)))


def with_full_solutions(user: Visitor) -> QuerySet[Problem]:
    """The problems for which `offers` has the level `full`."""
    if _ruling_on_all(user):
        return Problem.objects.none()
    return Problem.objects.alias(ruling=_ruling(user)).filter(ruling="full")


def help_level_of(problem: Problem) -> str:
    """The strictest of the problem's own and those of all work that holds it and has not closed for everyone.

    It holds for every user, since a student could ask from a second account, and from the draft on, since
    a solution that is handed out cannot be taken back.
    """
    return Problem.objects.filter(pk=problem.pk).values_list(_help_level(), flat=True).first() or Help.NONE.value


def strictest_open_level(user: Visitor) -> str:
    """For help that is tied to no problem: the strictest level of the work that the user may still hand in or awaits
    the results of, and of its problems.
    """
    if _ruling_on_all(user):
        return Help.NONE.value
    handed_in = Submission.objects.filter(user=user.pk, contest__in=_withheld_from(user)).values("contest")
    work = Contest.objects.filter(Q(pk__in=standpoint_of(user).contests_where(_is_pending)) | Q(pk__in=handed_in))
    if not (levels := dict(work.values_list("pk", "help_level"))):
        return Help.FULL.value
    problems = Problem.objects.filter(pk__in=Task.objects.filter(contest__in=levels).values("problem"))
    return min([*levels.values(), *problems.values_list(_help_level(), flat=True)], key=Help.values.index)


def solutions_forbidden(user: Visitor) -> bool:
    return strictest_open_level(user) != Help.FULL


def _is_pending(seat: Seat) -> bool:
    """A course's exam counts before the student starts it. A contest that is open to the whole site does not."""
    return seat.is_open or (seat.may_start and seat.contest.course_id is not None)


def _ruling_on_all(user: Visitor) -> str:
    if not isinstance(user, User):
        return "visitor"
    return "sitting" if standpoint_of(user).sitting_since else ""


def _ruling(user: Visitor) -> Case:
    """In SQL, so that one rule answers for one problem and for all."""
    this = {"pk": OuterRef("pk")}
    is_open = standpoint_of(user).contests_where(lambda seat: seat.is_open and seat.contest.is_withheld)
    own = Submission.objects.filter(user=user.pk, problem=OuterRef(OuterRef("pk"))).values("contest")
    awaited = _withheld_from(user).filter(Q(pk__in=is_open) | Q(pk__in=own), tasks__problem=OuterRef("pk"))
    return Case(
        When(Exists(Problem.objects.managed_by(user).filter(**this)), then=Value("full")),
        When(~Exists(Problem.objects.visible_to(user).filter(**this)), then=Value("closed")),
        *_help_level().cases,
        When(Exists(awaited), then=Value("awaited")),
        default=Value("full"),
    )


def _help_level() -> Case:
    unfinished = Contest.objects.filter(tasks__problem=OuterRef("pk"), ends_at__gt=timezone.now())
    unfinished = unfinished.exclude(course__archived=True)
    below_full = (
        When(Q(help_level=level) | Exists(unfinished.filter(help_level=level)), then=Value(level))
        for level in Help.values[:-1]
    )
    return Case(*below_full, default=Value(Help.FULL.value))


def _withheld_from(user: Visitor) -> QuerySet[Contest]:
    return Contest.objects.withheld_from(user).exclude(course__archived=True)
