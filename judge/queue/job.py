"""What every long job has in common."""

from django.conf import settings
from django.db import models


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"


class Priority(models.IntegerChoices):
    LIVE = 0  # someone is watching
    BACKGROUND = 1  # never takes a worker's last slot


class Job(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    status = models.CharField(max_length=8, choices=Status, default=Status.QUEUED)
    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.LIVE)
    attempt = models.PositiveIntegerField(default=0)  # only grows, so it tells a stale worker from the present one
    failures = models.PositiveSmallIntegerField(default=0)
    lease_until = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True
        ordering = ["-id"]
        indexes = [models.Index(fields=["status", "priority", "id"], name="%(class)s_queue")]

    @property
    def key(self) -> str:
        """The name under which this job's changes are published."""
        return f"{self._meta.label_lower}:{self.pk}"

    @property
    def done(self) -> bool:
        return self.status == Status.DONE
