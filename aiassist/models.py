"""The jobs of the AI queue. Each belongs to the user who asked, and only they may read it."""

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
