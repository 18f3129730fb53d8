"""An explanation of a verdict, and the experiments behind it."""

from typing import Any

from django.db import models
from django.utils.translation import pgettext_lazy

from judge.models import Submission
from judge.queue.job import Job


class Explanation(Job):
    """Why a submission got its verdict."""

    class Writer(models.TextChoices):
        MODEL = "model", pgettext_lazy("written by", "Model")
        RULES = "rules", pgettext_lazy("written by", "Rules")

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="explanations")
    basis = models.CharField(max_length=64)  # the judging and the view of it that this explains
    summary = models.TextField(blank=True)
    written_by = models.CharField(max_length=8, choices=Writer, default=Writer.RULES)
    notice = models.TextField(blank=True)  # why rules stood in for the model
    issues = models.JSONField(default=list, blank=True)
    time_complexity = models.CharField(max_length=64, blank=True, default="")  # the model's estimates
    space_complexity = models.CharField(max_length=64, blank=True, default="")
    topics = models.JSONField(default=list, blank=True)
    suggestions = models.JSONField(default=list, blank=True)
    citations = models.JSONField(null=True, blank=True)  # null until looked up; see `knowledge.citing_explanations`
    proving = models.CharField(max_length=16, blank=True, default="")  # a `diagnosis.Proving`
    edits = models.JSONField(default=dict, blank=True)  # the model's fix by line, until it has been tried
    mended_source = models.TextField(blank=True, default="")  # with that fix, once it has proved a line
    fix_revealed_at = models.DateTimeField(null=True, blank=True)  # the first time; it counts as help
    hidden_lines = models.JSONField(default=list, blank=True)  # those that proving took from the ration
    reserved = models.BooleanField(default=False)  # whether it holds one more

    def __str__(self) -> str:
        return f"Explanation {self.pk}"

    @property
    def evidence(self) -> "Inquiry | None":
        """None where the verdict calls for no experiment."""
        return getattr(self, "inquiry", None)

    @property
    def fix(self) -> str:
        """The program with the change that proved a line. It leaves only through `actions.reveal_fix`."""
        return (self.evidence and self.evidence.mended_source) or self.mended_source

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
    growth = models.FloatField(null=True, blank=True)  # how many times as long twice the size took
    mended_source = models.TextField(blank=True)  # leaves only through `actions.reveal_fix`
    hidden_lines = models.JSONField(default=list, blank=True)  # those that it took from the ration
    reserved = models.BooleanField(default=False)  # whether it holds one more, for the running experiment

    class Meta(Job.Meta):
        verbose_name_plural = "inquiries"

    def __str__(self) -> str:
        return f"Inquiry {self.pk}"
