"""Changes to what decides a problem's verdicts, and their replays on past submissions."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext_lazy

from accounts.locales import active_locale
from accounts.models import Visitor
from judge.queue.job import Job
from problems.models import Problem


class ChangeQuerySet(models.QuerySet["Change"]):
    def visible_to(self, user: Visitor) -> "ChangeQuerySet":
        """A change holds hidden tests."""
        return self.filter(problem__in=Problem.objects.managed_by(user))

    def pending(self) -> "ChangeQuerySet":
        return self.filter(state=Change.State.PENDING)


class Change(models.Model):
    """What it says is never edited. Only its state moves on, and only once."""

    class State(models.TextChoices):
        PENDING = "pending", pgettext_lazy("change", "Pending")
        APPLIED = "applied", pgettext_lazy("change", "Applied")
        DISCARDED = "discarded", pgettext_lazy("change", "Discarded")
        SUPERSEDED = "superseded", pgettext_lazy("change", "Superseded")  # a later change holds all of it

    class Origin(models.TextChoices):
        EDIT = "edit"  # in the editor or one of its tools; the teacher's next edits are added to it
        IMPORT = "import"
        PROPOSAL = "proposal"

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="changes")
    base_version = models.CharField(max_length=64)
    base = models.JSONField()  # each is a `teaching.replay.editions.Edition`
    draft = models.JSONField()
    differences = models.JSONField(default=list, blank=True)  # in English
    translated_differences = models.JSONField(default=dict, blank=True)  # by locale
    content_hash = models.CharField(max_length=64)
    origin = models.CharField(max_length=16, choices=Origin)
    proposed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    proposed_by_name = models.CharField(max_length=150, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    state = models.CharField(max_length=16, choices=State, default=State.PENDING)
    closed_by_name = models.CharField(max_length=150, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    replay_hash = models.CharField(max_length=64, blank=True)  # empty where it was applied and no verdict was touched
    rewritten = models.PositiveIntegerField(default=0)  # submissions that got their replayed result
    requeued = models.PositiveIntegerField(default=0)  # submissions that the replay had not seen

    objects = ChangeQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return _("Change {number}").format(number=self.pk)

    @property
    def differences_in_words(self) -> list[str]:
        """In the reader's language."""
        return self.translated_differences.get(active_locale(), self.differences)

    @property
    def is_pending(self) -> bool:
        return self.state == self.State.PENDING


class Replay(Job):
    """It covers every teacher's submissions, so show its result only through `teaching.replay.reports`."""

    user = models.ForeignKey(  # type: ignore[assignment]
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    change = models.ForeignKey(Change, models.CASCADE, related_name="replays")
    stage = models.CharField(
        max_length=200, default=gettext_noop("Waiting for a turn")
    )  # translated when shown, as `error` is
    programs = models.PositiveIntegerField(null=True, blank=True)  # null until they have been listed
    programs_done = models.PositiveIntegerField(default=0)
    result = models.JSONField(null=True, blank=True)  # a `teaching.replay.results.Result`
    content_hash = models.CharField(max_length=64, blank=True)
    error = models.TextField(blank=True)  # why it was not finished

    def __str__(self) -> str:
        return f"Replay {self.pk}"


class Rerun(models.Model):
    """One distinct program of a replay. It is written once, and kept until the change is closed."""

    replay = models.ForeignKey(Replay, models.CASCADE, related_name="reruns")
    solution = models.PositiveBigIntegerField(null=True, blank=True)  # the id of one of the problem's own programs
    members = models.JSONField(default=list, blank=True)  # the id and the attempt of each submission of this program
    judging = models.JSONField(null=True, blank=True)  # the fields that applying gives them
    summary = models.JSONField(null=True, blank=True)  # a `teaching.replay.results.Summary`
    done = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Rerun {self.pk}"
