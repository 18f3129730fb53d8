"""Who may see how much the models were used, and the sums that they see."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.zones import site_day
from aiassist.llm import budget
from aiassist.models import DailyModelUse, DailyShare, DailyUse, Explanation, Solve
from contests.models import Course, Membership
from judge.models import Submission
from judge.sql import Few
from problems.models import Problem

USUAL_DAYS = 30
MOST_DAYS = 366
MOST_USERS = 1000
_COUNTS = ("requests", "prompt_tokens", "completion_tokens", "estimated_tokens")


@dataclass(frozen=True)
class Use:
    name: str  # a day, a model or a user
    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    estimated_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens


@dataclass(frozen=True)
class UserUse:
    total: Use
    today: Use


@dataclass(frozen=True)
class SiteReport:
    since: date
    site_caps: budget.Caps | None
    user_caps: budget.Caps | None
    today: Use
    days: list[Use]
    models: list[Use]
    users: list[UserUse]
    users_left_out: int  # the lightest, past MOST_USERS


@dataclass(frozen=True)
class OwnReport:
    today: Use
    caps: budget.Caps | None
    left: budget.Caps | None  # no more than the site has left
    starts_again_at: datetime
    days: list[Use]


def users_seen_by(teacher: User) -> QuerySet[User]:
    """Those whose use a teacher sees by name: the people of their courses, and those who practise on their problems."""
    if teacher.is_superuser:
        return User.objects.all()
    problems = Problem.objects.managed_by(teacher)
    practice = Submission.objects.filter(problem__in=Few(problems.values("pk")), contest=None)
    explained = Explanation.objects.filter(submission__problem__in=problems, submission__contest=None)
    was_set = Membership.objects.filter(user=OuterRef("user"), course__contests__tasks__problem=OuterRef("problem"))
    return User.objects.filter(
        Q(pk=teacher.pk)
        | Q(pk__in=Membership.objects.filter(course__in=Course.objects.staffed_by(teacher)).values("user"))
        | Q(pk__in=practice.values("user"))
        | Q(pk__in=Solve.objects.filter(~Exists(was_set), problem__in=problems).values("user"))
        | Q(pk__in=explained.values("user"))
    )


def site_report(teacher: User, days: int = USUAL_DAYS) -> SiteReport:
    if not teacher.is_teacher:
        raise PermissionDenied(_("The site's use is for teachers. Yours is at usage/mine/."))
    since, today = _first_day(days), site_day()
    shares = DailyShare.objects.filter(day__gte=since, user__in=users_seen_by(teacher))
    by_user = _heaviest_first(_sums(shares, "user__username"))
    todays = {use.name: use for use in _sums(shares.filter(day=today), "user__username")}
    by_day = _sums(DailyUse.objects.filter(day__gte=since), "day")
    return SiteReport(
        since,
        budget.site_caps(),
        budget.user_caps(),
        _today(by_day),
        by_day,
        _heaviest_first(_sums(DailyModelUse.objects.filter(day__gte=since), "model")),
        [UserUse(use, todays.get(use.name, Use(use.name))) for use in by_user[:MOST_USERS]],
        len(by_user[MOST_USERS:]),
    )


def own_report(user: User, days: int = USUAL_DAYS) -> OwnReport:
    by_day = _sums(DailyShare.objects.filter(user=user, day__gte=_first_day(days)), "day")
    own, left = _today(by_day), None
    if (share := budget.user_caps()) and (whole := budget.site_caps()):
        site = _today(_sums(DailyUse.objects.filter(day=site_day()), "day"))
        left = budget.Caps(
            max(0, min(share.requests - own.requests, whole.requests - site.requests)),
            max(0, min(share.tokens - own.tokens, whole.tokens - site.tokens)),
        )
    return OwnReport(own, share, left, budget.midnight(), by_day)


def _first_day(days: int) -> date:
    if not 1 <= days <= MOST_DAYS:
        raise ValidationError({"days": _("Ask for 1 to {most} days.").format(most=MOST_DAYS)})
    return site_day() - timedelta(days=days - 1)


def _sums(rows: QuerySet[Any], key: str) -> list[Use]:
    sums = rows.values_list(key).annotate(*(Sum(count) for count in _COUNTS)).order_by(F(key).desc())
    return [Use(str(name), *counts) for name, *counts in sums]


def _heaviest_first(uses: list[Use]) -> list[Use]:
    return sorted(uses, key=lambda use: (-use.tokens, use.name))


def _today(by_day: list[Use]) -> Use:
    today = str(site_day())
    return next((use for use in by_day if use.name == today), Use(today))
