"""The jobs that give help. Each belongs to the user who asked, and only they may read it."""

from typing import Any

from django.conf import settings
from django.db import models

from judge.models import Submission
from judge.queue.job import Job
from problems.models import Problem


class Explanation(Job):
    """Why a submission got its verdict."""

    class Writer(models.TextChoices):
        MODEL = "model"
        RULES = "rules"

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="explanations")
    basis = models.CharField(max_length=64)  # the judging and the view of it that this explains
    summary = models.TextField(blank=True)
    written_by = models.CharField(max_length=8, choices=Writer, default=Writer.RULES)
    notice = models.TextField(blank=True)  # why rules stood in for the model
    issues = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"Explanation {self.pk}"

    @property
    def evidence(self) -> "Inquiry | None":
        """None where the verdict calls for no experiment."""
        return getattr(self, "inquiry", None)

    @property
    def all_issues(self) -> list[dict[str, Any]]:
        """The surest first."""
        found = self.evidence.issues if self.evidence else []
        return sorted(found + self.issues, key=lambda issue: not issue["proved"])


class Inquiry(Job):
    """The experiments behind an explanation. It is a job of the judge queue, and is read through its explanation."""

    explanation = models.OneToOneField(Explanation, models.CASCADE, related_name="inquiry")
    due_at = models.DateTimeField()  # the explanation then goes on without it
    running = models.CharField(max_length=16, blank=True)  # an experiment's name
    endings = models.JSONField(default=dict, blank=True)  # by experiment
    notice = models.TextField(blank=True)  # why experiments were left out
    issues = models.JSONField(default=list, blank=True)
    counterexample = models.JSONField(null=True, blank=True)
    mended_source = models.TextField(blank=True)  # leaves only through `actions.reveal_fix`
    hidden_lines = models.JSONField(default=list, blank=True)  # those that it took from the ration
    reserved = models.BooleanField(default=False)  # whether it holds one more, for the running experiment

    class Meta(Job.Meta):
        verbose_name_plural = "inquiries"

    def __str__(self) -> str:
        return f"Inquiry {self.pk}"


class Solve(Job):
    """A model's hint, approach or judged program for a problem."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="solves")
    language = models.CharField(max_length=16)
    level = models.CharField(max_length=16)
    draft = models.TextField(blank=True)
    stage = models.CharField(max_length=80, default="Waiting for a turn")
    text = models.TextField(blank=True)
    solved = models.BooleanField(default=False)
    source = models.TextField(blank=True)  # only ever a program that was accepted
    error = models.TextField(blank=True)
    rounds = models.PositiveSmallIntegerField(default=0)  # replies, of which some may have held no program
    attempts = models.JSONField(default=list, blank=True)
    saw_hidden_test = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Solve {self.pk}"


class DailyUse(models.Model):
    """How many requests the site sent to models on one day."""

    day = models.DateField(primary_key=True)
    requests = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.day)


class DailyShare(models.Model):
    """How many of one day's requests were sent for one user."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    day = models.DateField()
    requests = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_share_per_user_and_day")]

    def __str__(self) -> str:
        return f"{self.user} on {self.day}"
