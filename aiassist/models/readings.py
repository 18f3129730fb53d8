"""Which documents a user has opened."""

from django.conf import settings
from django.db import models

from aiassist.models.knowledge import Document


class DocumentReading(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="document_readings")
    document = models.ForeignKey(Document, models.CASCADE, related_name="readings")
    created_at = models.DateTimeField(auto_now_add=True)  # the first time

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "document"], name="one_reading_of_a_document")]

    def __str__(self) -> str:
        return f"Reading {self.pk}"
