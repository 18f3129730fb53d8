from django.db import models
from django.utils.translation import gettext_noop

from judge.queue.job import Job
from problems.models import Problem


class Strength(Job):
    """Mutants of a reference solution, on a problem's tests. Only its teachers may read it."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="strengths")
    basis = models.CharField(max_length=64)  # of the `Snapshot` that it is about
    ground = models.CharField(max_length=64)  # what its offers rest on; see `offers.ground_of`
    solution = models.CharField(max_length=200)  # the reference's name
    seconds = models.PositiveSmallIntegerField()  # the budget
    stage = models.CharField(max_length=200, default=gettext_noop("Waiting for a turn"))
    findings = models.JSONField(default=dict, blank=True)  # `Findings`
    error = models.TextField(blank=True)  # why it was not finished

    def __str__(self) -> str:
        return f"Test strength {self.pk}"
