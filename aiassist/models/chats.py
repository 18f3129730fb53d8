"""A user's conversations with the model. Each question and its answer is a turn."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Prefetch, Q
from django.utils.translation import gettext_lazy, gettext_noop

from accounts.models import User, Visitor
from aiassist.models.explanations import Explanation
from aiassist.models.plans import Plan
from aiassist.models.solves import Solve
from contests.standpoint import standpoint_of
from judge.models import Submission
from judge.queue.job import Job, Status
from problems.models import Problem


class ConversationQuerySet(models.QuerySet["Conversation"]):
    def visible_to(self, user: Visitor) -> Self:
        if not isinstance(user, User) or standpoint_of(user).sitting_since:
            return self.none()
        return self.filter(user=user)


class Conversation(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="conversations")
    title = models.CharField(max_length=120, blank=True)  # the user's own words, never a model's
    problems = models.ManyToManyField(Problem, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = ConversationQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at", "-id"]

    def __str__(self) -> str:
        return f"Conversation {self.pk}"


def problem_names() -> list["Prefetch[str]"]:
    """A turn's problems, without their long texts."""
    return [Prefetch(name, Problem.objects.only("slug")) for name in ("problems", "mentioned")]


class TurnQuerySet(models.QuerySet["Turn"]):
    def visible_to(self, user: Visitor) -> Self:
        """The rule for rows. `aiassist.chat.reading` holds the rule for what is in them."""
        return self.filter(conversation__in=Conversation.objects.visible_to(user))

    def unfinished(self) -> Self:
        return self.exclude(status=Status.DONE)

    def for_reading(self) -> Self:
        return self.prefetch_related("user", *problem_names())


class Turn(Job):
    """It outlives its conversation, with all that was said erased: for the rations, and as a record of help used."""

    class Mode(models.TextChoices):
        CHAT = "chat", gettext_lazy("Chat")
        DIAGNOSE = "diagnose", gettext_lazy("Diagnose a submission")
        WRITE_UP = "write_up", gettext_lazy("Write up my accepted solution")
        WEAK_POINTS = "weak_points", gettext_lazy("Weak points")
        PLAN = "plan", gettext_lazy("Study plan")
        SOLVE = "solve", gettext_lazy("Solve")

    conversation = models.ForeignKey(Conversation, models.SET_NULL, null=True, blank=True, related_name="turns")
    question = models.TextField(blank=True)
    mode = models.CharField(max_length=16, choices=Mode, default=Mode.CHAT)
    language = models.CharField(max_length=16, default="python")
    submission = models.ForeignKey(Submission, models.CASCADE, null=True, blank=True, related_name="+")
    source = models.TextField(blank=True)  # the asker's program and input, sent with the question
    stdin = models.TextField(blank=True)
    # Those that it helped with: attached at the time, its submission's, or fetched by a tool.
    problems = models.ManyToManyField(Problem, blank=True, related_name="turns")
    # Those that it may speak of: the above, those that the asker names or pastes, and those of the history.
    mentioned = models.ManyToManyField(Problem, blank=True, related_name="+")

    stage = models.CharField(max_length=80, default=gettext_noop("Waiting for a turn"))  # translated when read
    text = models.TextField(blank=True)
    filtered = models.BooleanField(default=False)  # whether `text` has been through the solution filter
    hints_only = models.BooleanField(default=False)  # whether the model was told to give no more than hints
    calls = models.JSONField(default=list, blank=True)  # of tools: `name`, `arguments`, `status`, `result`
    citations = models.JSONField(default=list, blank=True)
    notice = models.TextField(blank=True)  # what the answer had to do without
    error = models.TextField(blank=True)
    stopped = models.BooleanField(default=False)
    hidden_runs = models.PositiveSmallIntegerField(default=0)  # programs that it had judged on hidden tests

    explanation = models.ForeignKey(Explanation, models.SET_NULL, null=True, blank=True, related_name="+")
    solve = models.ForeignKey(Solve, models.SET_NULL, null=True, blank=True, related_name="+")
    plan = models.ForeignKey(Plan, models.SET_NULL, null=True, blank=True, related_name="+")
    waits = models.BooleanField(default=False)  # for its explanation or solve, in no worker's hands

    objects = TurnQuerySet.as_manager()

    class Meta(Job.Meta):
        constraints = [
            models.UniqueConstraint(fields=["conversation"], condition=~Q(status="done"), name="one_unfinished_turn")
        ]

    def __str__(self) -> str:
        return f"Turn {self.pk}"
