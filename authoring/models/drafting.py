from django.db import models
from django.utils.translation import gettext_noop

from judge.queue.job import Job
from problems.models import Problem


class Draft(Job):
    """Tests and programs that a model proposes for a problem. It is on the AI queue, and changes no problem."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="drafts")
    language = models.CharField(max_length=16)  # of the two solutions
    basis = models.CharField(max_length=64)  # the statement and the `Snapshot` that it is about
    stage = models.CharField(max_length=200, default=gettext_noop("Waiting for a turn"))
    sheet = models.JSONField(default=dict, blank=True)  # a `Sheet`
    error = models.TextField(blank=True)  # why it was not finished
    approved_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Draft {self.pk}"


class CrossCheck(Job):
    """The running that a draft waits for, on the judge queue."""

    draft = models.OneToOneField(Draft, models.CASCADE, related_name="cross_check")
    stage = models.CharField(max_length=200, default=gettext_noop("Waiting for the judge"))
    sheet = models.JSONField(default=dict, blank=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Cross-check {self.pk}"
