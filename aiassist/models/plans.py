"""A saved study plan. Whether an item is done is never stored: see `aiassist.study.progress`."""

from django.conf import settings
from django.db import models

from accounts.locales import listed
from accounts.models import User, Visitor
from contests.standpoint import standpoint_of
from problems.models import Problem
from problems.topics import title_of


class PlanQuerySet(models.QuerySet["Plan"]):
    def visible_to(self, user: Visitor) -> "PlanQuerySet":
        if not isinstance(user, User) or standpoint_of(user).sitting_since:
            return self.none()
        return self.filter(user=user)


class Plan(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="plans")
    topics = models.JSONField(default=list)  # those that it aims at, without their prerequisites
    ordered_by_model = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = PlanQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return listed(map(title_of, self.topics))


class PlanItem(models.Model):
    """A problem or a reading. It keeps no title, so that one which is hidden later leaves nothing to show."""

    plan = models.ForeignKey(Plan, models.CASCADE, related_name="items")
    topic = models.CharField(max_length=80)
    problem = models.ForeignKey(Problem, models.CASCADE, null=True, blank=True, related_name="+")
    document = models.ForeignKey("aiassist.Document", models.CASCADE, null=True, blank=True, related_name="+")
    # Why code picked it. The sentence is made when it is read, in the reader's language.
    role = models.CharField(max_length=16)
    needed_by = models.CharField(max_length=80, blank=True)
    model_reason = models.TextField(blank=True)  # plain text

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Item of plan {self.plan_id}"
