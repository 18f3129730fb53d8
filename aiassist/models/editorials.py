"""Who has opened which editorial."""

from django.conf import settings
from django.db import models

from problems.models import Problem


class EditorialReading(models.Model):
    """The first time that a user opened a problem's editorial. It counts as help."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="editorial_readings")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="editorial_readings")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "problem"], name="one_reading_per_editorial")]

    def __str__(self) -> str:
        return f"Editorial opened at {self.created_at}"
