"""A check of one work for programs that are alike, and what it found.

What is known of a student hangs on their submission, and goes with it. Show it only through `teaching.similarity`.
"""

from typing import Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy

from accounts.models import Visitor
from contests.models import Contest
from judge.models import Submission
from judge.queue.job import Job
from problems.models import Problem


class SimilarityCheckQuerySet(models.QuerySet):
    def visible_to(self, user: Visitor) -> Self:
        return self.filter(contest__in=Contest.objects.staffed_by(user))


class SimilarityCheck(Job):
    class Which(models.TextChoices):
        COUNTING = "counting", gettext_lazy("Each student's submission that counts")
        LATEST = "latest", gettext_lazy("Each student's latest submission")

    user = models.ForeignKey(  # type: ignore[assignment]
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="similarity_checks")
    which = models.CharField(max_length=8, choices=Which, default=Which.COUNTING)
    earlier = models.BooleanField(default=False)  # also the work of its user's earlier courses
    tasks = models.JSONField(default=list)  # for each, how many programs were compared; no student is named
    error = models.TextField(blank=True)

    objects = SimilarityCheckQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Similarity check {self.pk}"


class SimilarProgram(models.Model):
    """One of a group of programs that have the same tokens. Most groups have no other."""

    similarity_check = models.ForeignKey(SimilarityCheck, models.CASCADE, related_name="programs")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    group = models.PositiveIntegerField()
    lines = models.JSONField()  # which token is on which line

    def __str__(self) -> str:
        return f"Submission {self.submission_id} in group {self.group}"


class SimilarityMatch(models.Model):
    """Between two groups, or of one group with itself."""

    similarity_check = models.ForeignKey(SimilarityCheck, models.CASCADE, related_name="matches")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="+")
    left = models.PositiveIntegerField()
    right = models.PositiveIntegerField()
    score = models.FloatField()
    passages = models.JSONField()  # in tokens, so that they hold for every program of a group

    class Meta:
        ordering = ["id"]  # by task, and then the most alike first

    def __str__(self) -> str:
        return f"Groups {self.left} and {self.right}"
