from django.db import models
from django.utils.translation import gettext_noop

from judge.queue.job import Job
from problems.models import Problem


class Verification(Job):
    """A problem's validators and solutions, each on every test. Only its teachers may read it."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="verifications")
    basis = models.CharField(max_length=64)  # of the `Snapshot` that it is about
    stage = models.CharField(max_length=200, default=gettext_noop("Waiting for a turn"))
    grid = models.JSONField(default=dict, blank=True)  # a `Grid`
    error = models.TextField(blank=True)  # why it was not finished

    def __str__(self) -> str:
        return f"Verification {self.pk}"
