"""A hint, an approach or a judged program that a user asked for."""

from django.db import models
from django.utils.translation import gettext_lazy

from judge.models import Trial
from judge.queue.job import Job
from problems.models import Problem


class Solve(Job):
    """A model's hint, approach or judged program for a problem."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="solves")
    language = models.CharField(max_length=16)
    level = models.CharField(max_length=16)
    draft = models.TextField(blank=True)
    stage = models.CharField(max_length=80, default=gettext_lazy("Waiting for a turn"))
    text = models.TextField(blank=True)
    solved = models.BooleanField(default=False)
    source = models.TextField(blank=True)  # only ever a program that was accepted
    error = models.TextField(blank=True)
    rounds = models.PositiveSmallIntegerField(default=0)  # replies, of which some may have held no program
    attempts = models.JSONField(default=list, blank=True)
    saw_hidden_test = models.BooleanField(default=False)
    witness = models.JSONField(null=True, blank=True)  # the model's edge inputs and brute force; null until asked for
    # How this model's repairs went, from which later solves tell whether one is worth an attempt.
    model_name = models.CharField(max_length=200, blank=True, default="")
    repairs = models.PositiveSmallIntegerField(default=0)
    repairs_that_helped = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Solve {self.pk}"


class AttemptInquiry(Job):
    """The experiments on one failed attempt. It is a job of the judge queue, whose findings the solve copies."""

    solve = models.ForeignKey(Solve, models.CASCADE, related_name="inquiries")
    trial = models.ForeignKey(Trial, models.CASCADE, related_name="+")
    by_witness = models.BooleanField(default=False)  # it compares the attempt with the solve's brute force instead
    endings = models.JSONField(default=dict, blank=True)  # by experiment
    notice = models.TextField(blank=True)  # why experiments were left out
    clues = models.JSONField(default=list, blank=True)
    counterexample = models.JSONField(null=True, blank=True)
    mended_source = models.TextField(blank=True)
    hidden_lines = models.JSONField(default=list, blank=True)  # those that it took from the ration
    reserved = models.BooleanField(default=False)  # whether it holds one more, for the running experiment

    class Meta(Job.Meta):
        verbose_name_plural = "attempt inquiries"

    def __str__(self) -> str:
        return f"Attempt inquiry {self.pk}"
