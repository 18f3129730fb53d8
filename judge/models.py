"""The jobs of the judge queue, and the workers that run them."""

from functools import reduce
from operator import or_
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import User, Visitor
from contests.models import Contest
from contests.standpoint import standpoint_of
from judge import reasons
from judge.queue.job import UNFINISHED, Job, Priority, Status
from judge.sql import Few
from judge.wording import VERDICT_CHOICES
from problems.models import Problem, Program

NO_RESULT: dict[str, Any] = {
    "verdict": "",
    "score": None,
    "time_ms": None,
    "memory_kb": None,
    "message": "",
    "results": [],
    "groups": [],
    "fault": "",
}
SORTS, SCORED = ("verdict", "language", "status"), ("created_at", "score", "max_score")  # parts of indexes


class Execution(Job):
    """A program to screen, compile and run."""

    language = models.CharField(max_length=16)
    source = models.TextField()
    verdict = models.CharField(gettext_lazy("verdict"), max_length=3, blank=True, choices=VERDICT_CHOICES)
    message = models.TextField(blank=True)  # the compiler's, the guard's or ours; never a test's
    findings = models.JSONField(default=list, blank=True)
    time_ms = models.PositiveIntegerField(null=True, blank=True)
    memory_kb = models.PositiveIntegerField(null=True, blank=True)

    class Meta(Job.Meta):
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}".capitalize()

    @classmethod
    def line(cls, priority: int) -> tuple[type[Job], ...]:
        return (cls,) if priority == Priority.BACKGROUND else (Submission, Trial, Run)


class GradedQuerySet(models.QuerySet):
    def visible_to(self, user: Visitor) -> Self:
        """The visibility rule for rows. `judge.reports` holds the rule for what is in them."""
        return self.filter(reduce(or_, self.grounds_of(user))) if isinstance(user, User) else self.none()

    def grounds_of(self, user: User) -> list[Q]:
        """The user sees a row for which any of these holds."""
        if since := standpoint_of(user).sitting_since:
            return [Q(user=user, created_at__gte=since)]
        return [Q()] if user.is_superuser else [*self._overseen_by(user), Q(user=user)]

    def _overseen_by(self, user: User) -> list[Q]:
        return [Q(problem__in=Few(Problem.objects.managed_by(user).values("pk")))] if user.is_teacher else []


class SubmissionQuerySet(GradedQuerySet):
    def with_open_results(self, user: Visitor) -> Self:
        """Those visible rows whose verdict and score the user may know, and so filter or count by."""
        return self.visible_to(user).exclude(contest__in=Contest.objects.withheld_from(user))

    def with_status(self, status: str) -> Self:
        # SQLite takes every status to be rare, and would go through the queue's index to all the rows that are done.
        return self.exclude(status__in=UNFINISHED) if status == Status.DONE else self.filter(status=status)

    def managed_by(self, user: User) -> Self:
        """Those that the user may have judged again."""
        if user.is_superuser:
            return self.all()
        practice = Q(contest=None, problem__in=Problem.objects.managed_by(user))
        return self.filter(practice | Q(contest__in=standpoint_of(user).contests_where(lambda seat: seat.manages)))

    def _overseen_by(self, user: User) -> list[Q]:
        """Work for a course is for its staff to see, and not for whoever wrote the problem."""
        practice = [it & Q(contest=None) for it in super()._overseen_by(user)]
        staffed = standpoint_of(user).contests_where(lambda seat: seat.is_staff)
        return [*practice, Q(contest__in=staffed)] if staffed else practice


class Graded(Execution):
    """A program judged on a problem's tests. Show its results only through `judge.reports`."""

    problem: models.ForeignKey[Problem, Problem]
    score = models.FloatField(null=True, blank=True)
    max_score = models.FloatField(default=100)
    groups = models.JSONField(default=list, blank=True)  # what each group of tests gave
    results = models.JSONField(default=list, blank=True)
    fault = models.TextField(blank=True, default="")  # what is wrong with the problem, for its teachers alone
    test_count = models.PositiveIntegerField(default=0)
    problem_version = models.CharField(max_length=64, blank=True)

    withheld = False  # true on the copy that `judge.reports.as_seen_by` makes

    objects = GradedQuerySet.as_manager()

    class Meta(Execution.Meta):
        abstract = True


class Submission(Graded):
    """A user's answer to a problem. These rows alone count towards anything."""

    problem = models.ForeignKey(
        Problem, models.PROTECT, related_name="submissions", verbose_name=gettext_lazy("problem"), db_index=False
    )
    explain = models.BooleanField(default=False)  # the user asked for an explanation to follow the verdict
    created_at = models.DateTimeField(default=timezone.now, editable=False)  # when its contest was chosen
    # Whether it counts there follows from its time and its author's window.
    contest = models.ForeignKey(
        Contest, models.PROTECT, null=True, blank=True, related_name="submissions", db_index=False
    )
    # See `judge.receipts`. With null for none, a look-up by key can use an index of only those that have one.
    request_key = models.CharField(max_length=255, null=True, editable=False)  # noqa: DJ001
    request_hash = models.CharField(max_length=64, default="", db_default="", editable=False)
    requeued_at = models.DateTimeField(null=True, editable=False)  # a rejudge's wait starts here

    objects = SubmissionQuerySet.as_manager()  # type: ignore[misc]

    class Meta(Graded.Meta):
        verbose_name, verbose_name_plural = gettext_lazy("submission"), gettext_lazy("submissions")
        constraints = [
            models.UniqueConstraint(
                fields=["user", "request_key"], condition=Q(request_key__isnull=False), name="submission_once"
            )
        ]
        indexes = [
            *Graded.Meta.indexes,
            models.Index(fields=["problem"], condition=~models.Q(fault=""), name="submission_fault"),
            models.Index(fields=["finished_at"], condition=Q(verdict="SE"), name="submission_system_error"),
            # Lists, boards and grades read these alone, and never the rows, which hold whole programs.
            models.Index(fields=["id", "user", "problem", "contest", *SORTS], name="submission_order"),
            models.Index(fields=["problem", "contest", "user", *SORTS, "id"], name="submission_to_problem"),
            models.Index(fields=["user", "problem", *SORTS, "contest", *SCORED, "id"], name="submission_progress"),
            models.Index(fields=["contest", "user", "problem", *SCORED, *SORTS, "id"], name="submission_standing"),
        ]


class EarlierVerdictQuerySet(models.QuerySet["EarlierVerdict"]):
    def visible_to(self, user: Visitor) -> Self:
        shown = Submission.objects.with_open_results(user).filter(pk=models.OuterRef("submission"))
        return self.filter(models.Exists(shown))


class EarlierVerdict(models.Model):
    """What a submission had until it was judged again. It counts towards nothing."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="earlier_verdicts")
    verdict = models.CharField(max_length=3, choices=VERDICT_CHOICES)
    score = models.FloatField(null=True, blank=True)
    max_score = models.FloatField()
    problem_version = models.CharField(max_length=64, blank=True)
    judged_at = models.DateTimeField(null=True, blank=True)
    replaced_at = models.DateTimeField()
    replaced_by_name = models.CharField(max_length=150)
    reason = models.TextField()

    objects = EarlierVerdictQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Earlier verdict {self.pk}"

    @property
    def reason_in_words(self) -> str:
        return reasons.in_words(self.reason)


class Trial(Graded):
    """A program that is judged for information only."""

    class Purpose(models.TextChoices):
        SAMPLES = "samples"  # a user tries the samples
        REFERENCE = "reference"  # an author checks one of the problem's own solutions
        EXPERIMENT = "experiment"  # a model's program

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="trials")
    purpose = models.CharField(max_length=16, choices=Purpose)
    program = models.ForeignKey(Program, models.CASCADE, null=True, blank=True, related_name="trials")


HAS_TOKEN = Q(token__isnull=False)


class Run(Execution):
    """A program run on the user's own input. AC means that it ended normally."""

    problem = models.ForeignKey(Problem, models.SET_NULL, null=True, blank=True, related_name="+")  # for its limits
    stdin = models.TextField(blank=True)
    stdout = models.TextField(blank=True)
    stdout_truncated = models.BooleanField(default=False)
    stderr = models.TextField(blank=True)

    # The rest is for runs on their sender's own terms: see `judge.exact_runs`.
    token = models.UUIDField(null=True, blank=True)
    terms = models.JSONField(default=dict, blank=True)
    as_sent = models.JSONField(default=dict, blank=True)  # what the door gives back, in its own words
    size_bytes = models.PositiveIntegerField(default=0)  # of the source, the input and the output together
    exit_code = models.SmallIntegerField(null=True, blank=True)  # minus the signal's number, where one ended it
    wall_ms = models.PositiveIntegerField(null=True, blank=True)
    note = models.TextField(blank=True, default="")  # why it failed
    callback_url = models.TextField(blank=True, default="")
    callback_due = models.DateTimeField(null=True, blank=True)  # once it is done, and until no try is left to make
    callback_tries = models.PositiveSmallIntegerField(default=0)
    expected_output = models.BinaryField(null=True, blank=True)
    # Each is set only where its text column cannot hold the bytes.
    raw_stdin = models.BinaryField(null=True, blank=True)
    raw_stdout = models.BinaryField(null=True, blank=True)
    raw_stderr = models.BinaryField(null=True, blank=True)

    rationed = Q(token=None)

    class Meta(Execution.Meta):
        constraints = [models.UniqueConstraint(fields=["user", "token"], condition=HAS_TOKEN, name="run_token")]
        indexes = [
            *Execution.Meta.indexes,
            models.Index(fields=["user", "created_at", "size_bytes"], condition=HAS_TOKEN, name="run_use"),
            models.Index(
                fields=["user", "status", "verdict", "exit_code", "language"], condition=HAS_TOKEN, name="run_outcome"
            ),
            models.Index(fields=["callback_due"], condition=Q(callback_due__isnull=False), name="run_callback"),
        ]


class Judge(models.Model):
    """What a judge worker last said of itself. The web process may be on another machine, and have no sandbox."""

    name = models.CharField(max_length=200, primary_key=True)
    languages = models.JSONField(default=list)  # those that last passed their own test
    trouble = models.TextField(blank=True)  # why it cannot judge now
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class WorkerReport(models.Model):
    """What a worker of either queue last said of its work. Only operators read it; no job depends on it."""

    key = models.CharField(max_length=200, primary_key=True)
    name = models.CharField(max_length=200)  # of its process
    queue = models.CharField(max_length=16)
    version = models.CharField(max_length=32)
    slots = models.PositiveIntegerField()
    busy = models.PositiveIntegerField(default=0)
    trouble = models.TextField(blank=True)
    languages = models.JSONField(default=list)
    finished = models.JSONField(default=list)  # [kind, outcome, count], since it started
    timings = models.JSONField(default=list)  # [priority, Unix time, wait_ms, work_ms] of its latest jobs
    stopped = models.BooleanField(default=False)
    seen_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = gettext_lazy("operations")  # its page in the admin

    def __str__(self) -> str:
        return self.key
