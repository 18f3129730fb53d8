"""An upload that is being imported, and what became of each package in it."""

import uuid

from django.db import models
from django.db.models import Count, F, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from judge.queue.job import Job
from problems.models import Problem


class ImportResult(models.TextChoices):
    CREATED = "created", pgettext_lazy("an import", "Created")
    UPDATED = "updated", pgettext_lazy("an import", "Updated")
    REFUSED = "refused", pgettext_lazy("an import", "Refused")


class ImportQuerySet(models.QuerySet["Import"]):
    def visible_to(self, user: User) -> "ImportQuerySet":
        """Its messages quote hidden tests and programs, so an import is for the teacher who started it."""
        return self.filter(user=user) if user.is_teacher else self.none()

    def with_counts(self) -> "ImportQuerySet":
        counts = {result: Count("packages", filter=Q(packages__result=result)) for result in ImportResult.values}
        return self.annotate(**counts).order_by("-id")


class Import(Job):
    upload = models.UUIDField(default=uuid.uuid4)  # names the folder in which the files wait
    files = models.JSONField(default=list)  # their names
    publish = models.BooleanField(default=False)
    overwrite = models.BooleanField(default=False)
    waiting_since = models.DateTimeField(default=timezone.now)  # a long import goes to the back now and then
    package = models.TextField(blank=True)  # the one in hand
    stage = models.TextField(blank=True)
    error = models.TextField(blank=True)  # why it ended before the last package

    objects = ImportQuerySet.as_manager()

    def __str__(self) -> str:
        more = len(self.files) - 3
        names = ", ".join(self.files[:3])
        return _("{names} and {count:,} more").format(names=names, count=more) if more > 0 else names

    def outcomes(self) -> models.QuerySet["ImportedPackage"]:
        return self.packages.annotate(slug=F("problem__slug"))


class ImportedPackage(models.Model):
    job = models.ForeignKey(Import, models.CASCADE, related_name="packages")
    file = models.TextField()
    name = models.TextField()
    result = models.CharField(max_length=8, choices=ImportResult)
    problem = models.ForeignKey(Problem, models.SET_NULL, null=True, related_name="+")
    title = models.TextField(blank=True)
    published = models.BooleanField(default=False)  # as the import left it
    errors = models.JSONField(default=list)
    notes = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
