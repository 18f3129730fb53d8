"""What staff have decided about a grade, in place of what the submissions give."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from contests.models import Contest
from problems.models import Problem

REASON_LENGTH = 1000
REPLACED = gettext_noop("Replaced by a later override.")


class Override(models.Model):
    """A task's points; or, with no problem, an excusal from the whole work. It is lifted, and never changed."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="overrides")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="overrides")
    # Not the task, so that the record outlives taking the problem out and putting it back.
    problem = models.ForeignKey(Problem, models.CASCADE, null=True, blank=True, related_name="+")
    points = models.FloatField(null=True, blank=True)

    reason = models.CharField(max_length=REASON_LENGTH)
    set_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    set_by_name = models.CharField(max_length=150)
    set_at = models.DateTimeField(auto_now_add=True)

    lift_reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    lifted_by_name = models.CharField(max_length=150, blank=True)
    lifted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["contest", "user", "problem"], condition=Q(lifted_at=None), name="one_override_in_force"
            ),
            models.UniqueConstraint(
                fields=["contest", "user"], condition=Q(lifted_at=None, problem=None), name="one_excusal_in_force"
            ),
        ]

    def __str__(self) -> str:
        return f"Override {self.pk}"

    @property
    def why_lifted(self) -> str:
        return _(REPLACED) if self.lift_reason == REPLACED else self.lift_reason
