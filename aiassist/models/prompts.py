"""Templates that teachers wrote, in place of those in `prompts/`."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy


class Prompt(models.Model):
    """It holds for its owner's problems. One with no owner is the site's."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=80)
    text = models.TextField(blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name, verbose_name_plural = gettext_lazy("prompt"), gettext_lazy("prompts")
        constraints = [
            models.UniqueConstraint(fields=["owner", "name"], name="one_prompt_per_owner_and_name"),
            models.UniqueConstraint(fields=["name"], condition=models.Q(owner=None), name="one_site_prompt_per_name"),
        ]

    def __str__(self) -> str:
        return self.name
