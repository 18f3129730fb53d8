"""A student's appeal against a verdict, the results of its steps, and the jobs that take some of those steps."""

from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import OuterRef, Q, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from accounts.models import User, Visitor
from contests.names import listed_name
from judge.models import Submission
from judge.queue.job import Job


class AppealQuerySet(models.QuerySet["Appeal"]):
    def visible_to(self, user: Visitor) -> Self:
        """The row itself holds nothing but what its student may read."""
        return self._against(Submission.objects.with_open_results(user))

    def staffed_by(self, user: User) -> Self:
        """Those whose case the user may read. Never their own, whatever their role has become."""
        return self.visible_to(user).exclude(user=user)

    def managed_by(self, user: User) -> Self:
        return self.staffed_by(user)._against(Submission.objects.managed_by(user))

    def _against(self, submissions: models.QuerySet[Submission]) -> Self:
        """One look-up for each appeal. Given EXISTS, PostgreSQL would read all the submissions instead."""
        return self.filter(submission=Subquery(submissions.filter(pk=OuterRef("submission")).order_by().values("pk")))

    def open(self) -> Self:
        return self.filter(state=Appeal.State.OPEN)

    def for_lists(self) -> Self:
        named = ("user__username", "submission__problem__title", "submission__problem__slug")
        own = (field.name for field in Appeal._meta.fields)
        rows = self.select_related("user", "submission__problem", "submission__contest")
        rows = rows.annotate(user_name=listed_name("submission__contest__course"))
        return rows.only(*own, *named, "submission__contest__title")


class Appeal(models.Model):
    class State(models.TextChoices):
        OPEN = "open", pgettext_lazy("appeal", "Open")
        UPHELD = "upheld", pgettext_lazy("appeal", "Upheld")
        REJECTED = "rejected", pgettext_lazy("appeal", "Rejected")

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="appeals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="appeals")
    grounds = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=16, choices=State, default=State.OPEN)
    decision = models.TextField(blank=True)  # the teacher's words
    decided_by_name = models.CharField(max_length=150, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)

    objects = AppealQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["submission"], condition=Q(state="open"), name="one_open_appeal")
        ]

    def __str__(self) -> str:
        return _("Appeal {number}").format(number=self.pk)

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN


class AppealRecord(models.Model):
    """The result of one step. Read it only through `aiassist.appeals.dossier`."""

    appeal = models.ForeignKey(Appeal, models.CASCADE, related_name="records")
    step = models.CharField(max_length=16)
    inputs = models.JSONField(default=dict, blank=True)  # the hash of each, by name
    result = models.JSONField()
    content_hash = models.CharField(max_length=64)
    holds_hidden = models.BooleanField(default=False)  # so it is for those who manage the problem
    by_name = models.CharField(max_length=150, blank=True)  # the teacher who took the step, or started it
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.step} of appeal {self.appeal_id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("The result of a step is never changed.")
        super().save(*args, **kwargs)


class AppealJob(Job):
    """It runs with the access of its user, a teacher."""

    appeal: models.ForeignKey[Appeal, Appeal]
    step = models.CharField(max_length=16)  # whose result it ends with
    inputs = models.JSONField(default=dict, blank=True)  # the hashes of what it starts from, by name
    holds_hidden = models.BooleanField(default=False)
    error = models.TextField(blank=True)  # why it was not finished

    class Meta(Job.Meta):
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}".capitalize()

    @property
    def submission(self) -> Submission:
        return self.appeal.submission


class Gathering(AppealJob):
    """On the judge queue: run the programs that give the evidence."""

    appeal = models.ForeignKey(Appeal, models.CASCADE, related_name="gatherings")


class Hearing(AppealJob):
    """On the AI queue: the opinions and the recommendation, or a draft."""

    appeal = models.ForeignKey(Appeal, models.CASCADE, related_name="hearings")
