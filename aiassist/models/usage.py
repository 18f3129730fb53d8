"""How much the models were used, in requests and tokens."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy


class Counts(models.Model):
    requests = models.PositiveIntegerField(default=0)
    prompt_tokens = models.PositiveBigIntegerField(default=0)
    completion_tokens = models.PositiveBigIntegerField(default=0)
    estimated_tokens = models.PositiveBigIntegerField(default=0)  # of both kinds: those that no server counted

    class Meta:
        abstract = True


class DailyUse(Counts):
    """The whole site's use on one day."""

    day = models.DateField(primary_key=True)

    class Meta:
        verbose_name = verbose_name_plural = gettext_lazy("AI use")

    def __str__(self) -> str:
        return str(self.day)


class DailyShare(Counts):
    """One user's part of a day's use."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_share_per_user_and_day")]

    def __str__(self) -> str:
        return f"{self.user} on {self.day}"


class DailyModelUse(Counts):
    """One model's part of a day's use."""

    model = models.TextField()
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "model"], name="one_use_per_day_and_model")]

    def __str__(self) -> str:
        return f"{self.model} on {self.day}"
