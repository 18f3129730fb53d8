"""Homework, exams and contests: their rules, their problems, and each student's own times."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy

from accounts.models import Visitor
from contests.models.courses import Course
from contests.models.watched import Watched, WatchedQuerySet
from contests.windows import window_of
from problems import validators
from problems.models import Help, Problem

if TYPE_CHECKING:
    from contests.seats import Seat

YEAR_HOURS = 366 * 24
YEARS = range(2000, 2200)  # in which its times may lie


class ContestQuerySet(WatchedQuerySet["Contest"]):
    """The visibility rule for contests. `contests.seats` says what someone may see and do within one."""

    def visible_to(self, user: Visitor) -> "ContestQuerySet":
        return self._where(user, lambda seat: True)

    def staffed_by(self, user: Visitor) -> "ContestQuerySet":
        return self._where(user, lambda seat: seat.is_staff)

    def managed_by(self, user: Visitor) -> "ContestQuerySet":
        return self._where(user, lambda seat: seat.manages)

    def withheld_from(self, user: Visitor) -> "ContestQuerySet":
        """Whether the user is still in the course or not."""
        if user.is_superuser:  # who is staff everywhere; this spares a list of all submissions a test for each
            return self.none()
        return self.filter(withholds_results=True, released_at=None).exclude(pk__in=Contest.objects.staffed_by(user))

    def _where(self, user: Visitor, holds: Callable[["Seat"], bool]) -> "ContestQuerySet":
        from contests.standpoint import standpoint_of

        return self.all() if user.is_superuser else self.filter(pk__in=standpoint_of(user).contests_where(holds))


class Contest(Watched):
    class Kind(models.TextChoices):  # the strictest last
        HOMEWORK = "homework", gettext_lazy("Homework")
        CONTEST = "contest", gettext_lazy("Contest")
        EXAM = "exam", gettext_lazy("Exam")

    class Scoring(models.TextChoices):
        IOI = "ioi", gettext_lazy("IOI: points, with partial scores")
        ICPC = "icpc", gettext_lazy("ICPC: problems solved, then penalty time")

    class Counting(models.TextChoices):
        BEST = "best", gettext_lazy("The best submission")
        LAST = "last", gettext_lazy("The last submission")

    # A contest with no course is open to the whole site, and its owner is its only teacher.
    course = models.ForeignKey(Course, models.CASCADE, null=True, blank=True, related_name="contests")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    title = models.CharField(max_length=200)
    description = models.TextField(
        blank=True, max_length=20_000, help_text=gettext_lazy("Markdown. It is shown before the start.")
    )
    published = models.BooleanField(default=False, help_text=gettext_lazy("Students do not see a draft."))

    opens_at = models.DateTimeField("opens")
    due_at = models.DateTimeField("due")
    late_hours = models.PositiveIntegerField(
        default=0,
        validators=[MaxValueValidator(YEAR_HOURS)],
        help_text=gettext_lazy("For how long late work still counts."),
    )
    late_percent = models.PositiveSmallIntegerField(
        gettext_lazy("late penalty (%)"),
        default=0,
        validators=[MaxValueValidator(100)],
        help_text=gettext_lazy("For each day begun."),
    )
    duration_minutes = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(YEAR_HOURS * 60)],
        help_text=gettext_lazy("A personal clock, which starts when the student does. Empty for none."),
    )
    ends_at = models.DateTimeField(editable=False)  # when it has closed for everyone, extensions included

    scoring = models.CharField(max_length=8, choices=Scoring, default=Scoring.IOI)
    counting = models.CharField(gettext_lazy("what counts"), max_length=8, choices=Counting, default=Counting.BEST)
    penalty_minutes = models.PositiveSmallIntegerField(default=20, validators=[MaxValueValidator(1440)])
    weight = models.FloatField(
        default=1,
        validators=[MinValueValidator(0), MaxValueValidator(1e6)],
        help_text=gettext_lazy("Its share of the course grade."),
    )
    languages = models.JSONField(default=list, blank=True, validators=[validators.languages])  # none means all
    help_level = models.CharField(gettext_lazy("AI help"), max_length=16, choices=Help, default=Help.NONE)
    practice = models.BooleanField(
        gettext_lazy("practice afterwards"), default=True, help_text=gettext_lazy("Its problems stay open at the end.")
    )

    withholds_results = models.BooleanField(gettext_lazy("withhold results until release"), default=False)
    released_at = models.DateTimeField(null=True, blank=True, editable=False)
    freeze_minutes = models.PositiveIntegerField(
        default=0,
        validators=[MaxValueValidator(YEAR_HOURS * 60)],
        help_text=gettext_lazy("How long the board is frozen."),
    )
    revealed_at = models.DateTimeField(null=True, blank=True, editable=False)
    rated = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ContestQuerySet.as_manager()

    class Meta:
        ordering = ["opens_at", "id"]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Python adds hours to a local time on the wall clock, which is wrong across a change of daylight saving.
        self.opens_at, self.due_at = self.opens_at.astimezone(UTC), self.due_at.astimezone(UTC)
        self.ends_at = self._latest_close()
        if fields := kwargs.get("update_fields"):
            kwargs["update_fields"] = {*fields, "ends_at"}
        super().save(*args, **kwargs)

    def lock(self) -> None:
        """Take turns with others who change it, until the transaction ends, and read what they saved."""
        self.refresh_from_db(from_queryset=Contest.objects.select_for_update(no_key=True))

    @property
    def is_withheld(self) -> bool:
        return self.withholds_results and not self.released_at

    @property
    def adds_up_subtasks(self) -> bool:
        """As the IOI does. In homework and exams one whole program counts."""
        return (self.kind, self.scoring, self.counting) == (self.Kind.CONTEST, self.Scoring.IOI, self.Counting.BEST)

    @property
    def freezes_at(self) -> datetime | None:
        """None with no freeze, and after the reveal."""
        frozen = self.freeze_minutes and not self.revealed_at
        return self.due_at - timedelta(minutes=self.freeze_minutes) if frozen else None

    def _latest_close(self) -> datetime:
        extended = self.participations.exclude(due_at=None, extra_minutes=0) if self.pk else ()
        unstarted = [Participation(due_at=it.due_at, extra_minutes=it.extra_minutes) for it in extended]
        return max(window_of(self, it).closes_at for it in [None, *unstarted])


# What each kind starts from, where it is not the field's own default.
DEFAULTS: dict[str, dict[str, Any]] = {
    Contest.Kind.HOMEWORK: {"help_level": Help.HINT},
    Contest.Kind.EXAM: {"withholds_results": True, "practice": False, "counting": Contest.Counting.LAST},
    Contest.Kind.CONTEST: {"scoring": Contest.Scoring.ICPC, "weight": 0},
}


class Task(Watched):
    """A problem's place in a contest."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="tasks")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="tasks")
    position = models.PositiveSmallIntegerField(default=0)
    points = models.FloatField(default=100, validators=[MinValueValidator(0), MaxValueValidator(1e6)])

    objects = WatchedQuerySet["Task"].as_manager()

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["contest", "problem"], name="one_task_per_problem")]

    def __str__(self) -> str:
        return f"{self.label}. {self.problem}"

    @property
    def label(self) -> str:
        """A to Z, then AA. Positions count from 0."""
        first, second = divmod(self.position, 26)
        return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + second)


class Participation(Watched):
    """One student's own times. Homework needs no such row, except for an extension."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="participations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="participations")
    started_at = models.DateTimeField(null=True, blank=True)
    handed_in_at = models.DateTimeField(null=True, blank=True)

    due_at = models.DateTimeField("due", null=True, blank=True, help_text=gettext_lazy("In place of everyone's."))
    extra_minutes = models.PositiveIntegerField(
        default=0,
        validators=[MaxValueValidator(YEAR_HOURS * 60)],
        help_text=gettext_lazy("Added to the due time and to the clock."),
    )
    reason = models.CharField(max_length=500, blank=True)
    extended_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")

    objects = WatchedQuerySet["Participation"].as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["user", "contest"], name="one_participation_per_contest")]

    def __str__(self) -> str:
        return f"{self.user} in {self.contest}"

    @property
    def is_extended(self) -> bool:
        return bool(self.due_at or self.extra_minutes)

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        if self.is_extended or self.extended_by_id:
            Contest.objects.get(pk=self.contest_id).save(update_fields=["ends_at"])
