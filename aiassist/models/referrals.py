"""An unsolved case that a student has sent to a teacher."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User, Visitor
from aiassist.models.solves import Solve
from contests.models import Contest
from contests.standpoint import standpoint_of
from problems.models import Problem


class ReferralQuerySet(models.QuerySet):
    def visible_to(self, user: Visitor) -> "ReferralQuerySet":
        """To the sender, and to those who may answer."""
        sent = models.Q(solve__user=user.pk, solve__problem__in=Problem.objects.visible_to(user))
        return self._readable(user, sent)

    def answerable_by(self, user: Visitor) -> "ReferralQuerySet":
        """Course work is for its staff, and not for whoever wrote the problem."""
        return self._readable(user, models.Q())

    def open(self) -> "ReferralQuerySet":
        return self.filter(answered_at=None)

    def _readable(self, user: Visitor, also: models.Q) -> "ReferralQuerySet":
        if not isinstance(user, User) or standpoint_of(user).sitting_since:  # a case holds programs
            return self.none()
        practice = models.Q(contest=None, solve__problem__in=Problem.objects.managed_by(user))
        return self.filter(practice | models.Q(contest__in=Contest.objects.staffed_by(user)) | also)


class Referral(models.Model):
    solve = models.OneToOneField(Solve, models.CASCADE, related_name="referral")
    contest = models.ForeignKey(Contest, models.CASCADE, null=True, blank=True, related_name="+")  # null: practice
    question = models.TextField()
    source = models.TextField(blank=True)  # the student's program, in the solve's language
    created_at = models.DateTimeField(auto_now_add=True)
    answer = models.TextField(blank=True)  # Markdown
    answered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    answered_at = models.DateTimeField(null=True, blank=True)

    objects = ReferralQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name, verbose_name_plural = gettext_lazy("referral"), gettext_lazy("referrals")

    def __str__(self) -> str:
        return _("Referral {number}").format(number=self.pk)
