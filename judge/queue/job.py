"""What every long job has in common."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy

from accounts.locales import active_locale
from judge.log_subject import name_job
from judge.queue.order import next_rank


class Status(models.TextChoices):
    QUEUED = "queued", gettext_lazy("Queued")
    RUNNING = "running", gettext_lazy("Running")
    DONE = "done", gettext_lazy("Done")


UNFINISHED = (Status.QUEUED, Status.RUNNING)


class Priority(models.IntegerChoices):
    SITTING = -1  # of someone who sits an exam or a contest
    LIVE = 0  # someone is watching
    BACKGROUND = 1  # never takes a worker's last slot


class Job(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, verbose_name=gettext_lazy("user"))
    status = models.CharField(gettext_lazy("status"), max_length=8, choices=Status, default=Status.QUEUED)
    priority = models.SmallIntegerField(choices=Priority, default=Priority.LIVE)
    rank = models.BigIntegerField(default=0, db_default=0, editable=False)  # its round; see `judge.queue.order`
    attempt = models.PositiveIntegerField(default=0)  # only grows, so it tells a stale worker from the present one
    failures = models.PositiveSmallIntegerField(default=0)
    losses = models.PositiveSmallIntegerField(default=0, db_default=0, editable=False)  # workers that died with it
    # What a job writes for people is in the human language that it was asked in.
    locale = models.CharField(max_length=16, default=active_locale, db_default="en", editable=False)
    lease_until = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    rationed = models.Q()  # the rows that count towards the usual ration

    class Meta:
        abstract = True
        ordering = ["-id"]
        indexes = [models.Index(fields=["status", "priority", "rank", "id", "user"], name="%(class)s_queue")]

    def save(self, *args: Any, **options: Any) -> None:
        if self._state.adding and self.status == Status.QUEUED:
            self.rank = next_rank(self.line(self.priority), self.priority, self.user_id)
        super().save(*args, **options)
        name_job(self)

    @classmethod
    def line(cls, priority: int) -> tuple[type["Job"], ...]:
        """The kinds of job that share their rounds with this one, in their order within a round."""
        return (cls,)

    @property
    def key(self) -> str:
        """The name under which this job's changes are published."""
        return f"{self._meta.label_lower}:{self.pk}"

    @property
    def done(self) -> bool:
        return self.status == Status.DONE
