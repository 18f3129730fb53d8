"""What happened in one run of a job: its steps, and the requests that they sent to models."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import User
from aiassist.models.appeals import Appeal
from contests.models import Contest
from contests.standpoint import standpoint_of
from problems.models import Problem, Visitor


class TraceQuerySet(models.QuerySet["Trace"]):
    def visible_to(self, user: Visitor) -> "TraceQuerySet":
        """Not to whoever asked: a model's replies are unfiltered here, so they may hold a solution."""
        if not isinstance(user, User) or standpoint_of(user).sitting_since:
            return self.none()
        if user.is_superuser:
            return self.exclude(appeal__user=user)
        manages_problem = Q(problem__in=Problem.objects.managed_by(user))
        of_own_work = Q(contest__in=Contest.objects.managed_by(user)) & (Q(holds_hidden=False) | manages_problem)
        overseen = self.filter((Q(contest=None) & manages_problem) | of_own_work).exclude(appeal__user=user)
        return overseen.exclude(kind="aiassist.turn")  # a conversation is private, whichever problems it is about


class Trace(models.Model):
    kind = models.CharField(max_length=100)  # the label of the job's model
    job_id = models.PositiveBigIntegerField("job")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=gettext_lazy("user")
    )
    problem = models.ForeignKey(
        Problem, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=gettext_lazy("problem")
    )
    # A trace of course work is for that work's teachers, and not for whoever wrote the problem.
    contest = models.ForeignKey(Contest, models.CASCADE, null=True, blank=True, related_name="+")
    appeal = models.ForeignKey(
        Appeal, models.CASCADE, null=True, blank=True, related_name="+"
    )  # to go with its student
    holds_hidden = models.BooleanField(default=False)  # then its reader must also manage the problem
    created_at = models.DateTimeField(gettext_lazy("started"), db_index=True)
    events = models.PositiveIntegerField(default=0)  # starts and ends so far; the row's lock puts them in order
    stored_chars = models.PositiveIntegerField(default=0)  # of prompts and replies
    # Sums, so that a list need not read the steps.
    seconds = models.FloatField(default=0)
    failed_steps = models.PositiveIntegerField(default=0)
    prompt_tokens = models.PositiveBigIntegerField(default=0)
    completion_tokens = models.PositiveBigIntegerField(default=0)

    objects = TraceQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name, verbose_name_plural = gettext_lazy("trace"), gettext_lazy("traces")
        constraints = [models.UniqueConstraint(fields=["kind", "job_id"], name="one_trace_per_job")]

    def __str__(self) -> str:
        return f"{self.job_name.capitalize()} {self.job_id}"

    @property
    def job_name(self) -> str:
        return self.kind.partition(".")[2]


class TracedStep(models.Model):
    """One try of a step."""

    class Status(models.TextChoices):
        STARTED = "started", pgettext_lazy("step", "Started")
        COMPLETED = "completed", pgettext_lazy("step", "Completed")
        FAILED = "failed", pgettext_lazy("step", "Failed")

    trace = models.ForeignKey(Trace, models.CASCADE, related_name="steps")
    job_key = models.CharField(max_length=120)  # of the job that ran it: the trace's own, or one that serves it
    attempt = models.PositiveIntegerField()  # that job's
    name = models.CharField(max_length=200)
    try_number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.STARTED)
    failure = models.TextField(blank=True)  # a sentence for whoever asked
    detail = models.TextField(blank=True)  # for the trace's readers alone
    started_at = models.DateTimeField()
    seconds = models.FloatField(null=True, blank=True)  # unknown while it runs, and if its worker died
    start_event = models.PositiveIntegerField()
    end_event = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["start_event"]

    def __str__(self) -> str:
        return self.name


class TracedRequest(models.Model):
    step = models.ForeignKey(TracedStep, models.CASCADE, related_name="requests")
    model = models.CharField(max_length=200)
    messages = models.JSONField(default=list, blank=True)
    reply = models.TextField(blank=True)
    failure = models.TextField(blank=True)
    texts_kept = models.BooleanField(default=False)
    prompt_tokens = models.PositiveIntegerField(null=True, blank=True)
    completion_tokens = models.PositiveIntegerField(null=True, blank=True)
    seconds = models.FloatField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Request to {self.model}"
