"""The documents of the knowledge base, and what is worked out from them for searching."""

import secrets
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User, Visitor
from contests.models import Course
from contests.standpoint import standpoint_of
from problems.topics import Topic, find_topic, title_of, topics_named

MAX_BODY_CHARS = 500_000
SEARCHED_FIELDS = frozenset({"title", "category", "body", "topics"})


class Collection(models.TextChoices):
    NOTES = "notes", gettext_lazy("Assay's notes")
    TEACHERS = "teachers", gettext_lazy("Teachers' notes")
    OI_WIKI = "oi-wiki", "OI Wiki"
    CP_ALGORITHMS = "cp-algorithms", "cp-algorithms"


def new_stamp() -> int:
    return secrets.randbits(62)


def category_title(category: str) -> str:
    """A teacher's note is filed under a topic's name, unless they choose another."""
    return str(capfirst(title_of(category) or _("Other")))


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
    title = models.CharField(gettext_lazy("title"), max_length=200)
    category = models.CharField(gettext_lazy("category"), max_length=200, blank=True)
    body = models.TextField(
        gettext_lazy("body"), max_length=MAX_BODY_CHARS, help_text=gettext_lazy("Markdown, with maths between $ or $$.")
    )
    language = models.CharField(
        gettext_lazy("language"),
        max_length=2,
        choices=[("en", gettext_lazy("English")), ("zh", gettext_lazy("Chinese"))],
        default="en",
    )
    collection = models.CharField(
        gettext_lazy("collection"), max_length=20, choices=Collection, default=Collection.TEACHERS
    )
    topics = models.JSONField(gettext_lazy("topics"), default=list, blank=True)  # names; the first is the main one
    source_url = models.URLField(gettext_lazy("source address"), max_length=500, blank=True)
    licence = models.CharField(gettext_lazy("licence"), max_length=200, blank=True)
    credit = models.CharField(gettext_lazy("credit"), max_length=2000, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=gettext_lazy("owner"),
    )
    course = models.ForeignKey(
        Course,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=gettext_lazy("course"),
        help_text=gettext_lazy("Only its members can read this."),
    )
    published = models.BooleanField(gettext_lazy("published"), default=True)
    updated_at = models.DateTimeField(gettext_lazy("updated at"), auto_now=True)
    origin = models.CharField(max_length=300, blank=True, editable=False)  # its file, within the collection
    stamp = models.BigIntegerField(default=new_stamp, editable=False)  # tells every process's index of a change

    objects = DocumentQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name, verbose_name_plural = gettext_lazy("document"), gettext_lazy("documents")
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

    @property
    def category_title(self) -> str:
        return category_title(self.category)

    @property
    def shown_topics(self) -> list[Topic]:
        return topics_named(self.topics or ())

    def clean(self) -> None:
        spellings = self.topics or []
        if not isinstance(spellings, list) or not all(isinstance(it, str) for it in spellings):
            raise ValidationError(_("The topics must be a list of names."))
        if unknown := [it for it in spellings if not find_topic(it)]:
            raise ValidationError(_("There is no topic named “{name}”.").format(name=unknown[0][:80]))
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
