"""The documents of the knowledge base, and what is worked out from them for searching."""

import secrets
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models

from accounts.models import User, Visitor
from contests.models import Course
from contests.standpoint import standpoint_of
from problems.topics import find_topic

MAX_BODY_CHARS = 500_000
SEARCHED_FIELDS = frozenset({"title", "category", "body", "topics"})


class Collection(models.TextChoices):
    NOTES = "notes", "Assay's notes"
    TEACHERS = "teachers", "Teachers' notes"
    OI_WIKI = "oi-wiki", "OI Wiki"
    CP_ALGORITHMS = "cp-algorithms", "cp-algorithms"


def new_stamp() -> int:
    return secrets.randbits(62)


class DocumentQuerySet(models.QuerySet["Document"]):
    """The visibility rule for documents."""

    def managed_by(self, user: Visitor) -> "DocumentQuerySet":
        """A course's documents belong to its teachers. Others with no owner, such as shipped notes, belong to all."""
        if not isinstance(user, User):
            return self.none()
        if user.is_superuser:
            return self.all()
        managed = models.Q(course__in=Course.objects.managed_by(user))
        if user.is_teacher:
            managed |= models.Q(owner=user) | models.Q(owner=None, course=None)
        return self.filter(managed)

    def visible_to(self, user: Visitor) -> "DocumentQuerySet":
        if not isinstance(user, User):
            return self.filter(published=True, course=None)
        if standpoint_of(user).sitting_since:
            return self.none()
        within_reach = models.Q(course=None) | models.Q(course__in=Course.objects.visible_to(user))
        return self.managed_by(user) | self.filter(within_reach, published=True)

    def update(self, **fields: Any) -> int:
        if SEARCHED_FIELDS & fields.keys():
            fields["stamp"] = new_stamp()
        return super().update(**fields)


class Document(models.Model):
    title = models.CharField(max_length=200)
    category = models.CharField(max_length=200, blank=True)
    body = models.TextField(max_length=MAX_BODY_CHARS, help_text="Markdown, with maths between $ or $$.")
    language = models.CharField(max_length=2, choices=[("en", "English"), ("zh", "Chinese")], default="en")
    collection = models.CharField(max_length=20, choices=Collection, default=Collection.TEACHERS)
    topics = models.JSONField(default=list, blank=True)  # names; the first is the main one
    source_url = models.URLField("source address", max_length=500, blank=True)
    licence = models.CharField(max_length=200, blank=True)
    credit = models.CharField(max_length=2000, blank=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    course = models.ForeignKey(
        Course, models.CASCADE, null=True, blank=True, related_name="+", help_text="Only its members can read this."
    )
    published = models.BooleanField(default=True)
    updated_at = models.DateTimeField(auto_now=True)
    origin = models.CharField(max_length=300, blank=True, editable=False)  # its file, within the collection
    stamp = models.BigIntegerField(default=new_stamp, editable=False)  # tells every process's index of a change

    objects = DocumentQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["collection", "origin"], condition=~models.Q(origin=""), name="one_document_per_origin"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.stamp = new_stamp()
        if kwargs.get("update_fields"):
            kwargs["update_fields"] = {*kwargs["update_fields"], "stamp"}
        super().save(*args, **kwargs)

    def clean(self) -> None:
        spellings = self.topics or []
        if not isinstance(spellings, list) or not all(isinstance(it, str) for it in spellings):
            raise ValidationError("The topics must be a list of names.")
        if unknown := [it for it in spellings if not find_topic(it)]:
            raise ValidationError(f"There is no topic named “{unknown[0][:80]}”.")
        self.topics = list(dict.fromkeys(topic.name for it in spellings if (topic := find_topic(it))))


class LoadedFile(models.Model):
    """What a file last put into its document. It outlives the document, so that a deletion is remembered."""

    collection = models.CharField(max_length=20)
    origin = models.CharField(max_length=300)
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "origin"], name="one_loaded_file_per_origin")]

    def __str__(self) -> str:
        return f"{self.collection}:{self.origin}"


class StoredAnalysis(models.Model):
    """The chunks and terms of one text, so that no process has to work them out again."""

    key = models.BigIntegerField(primary_key=True)  # see `aiassist.knowledge.sources`
    stamp = models.BigIntegerField()
    method = models.BigIntegerField()
    chunks = models.BinaryField()
    postings = models.BinaryField()
    places = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.key)


class ChunkVector(models.Model):
    model = models.CharField(max_length=300)
    digest = models.BigIntegerField()  # of the text that the model was given
    data = models.BinaryField()  # of length 1, as 16-bit floats

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "digest"], name="one_vector_per_model_and_chunk")]

    def __str__(self) -> str:
        return f"{self.model}:{self.digest}"
