"""Write, change and delete documents. The caller finds an existing one through `visible_to`."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from aiassist.library.files import read_note
from aiassist.models import Collection, Document
from aiassist.models.knowledge import MAX_BODY_CHARS
from contests.models import Course
from problems.topics import lineage

EDITABLE = ("title", "body", "category", "language", "topics", "course", "published")
CREDITS = ("source_url", "credit", "licence")
MOST_TOPICS = 20
MOST_FILES = 50
MOST_LINES = 20_000  # each may be a section, which is rendered on its own


def manages(user: User, document: Document) -> bool:
    return Document.objects.managed_by(user).filter(pk=document.pk).exists()


def check_may_write(user: User, document: Document | None = None) -> None:
    if document and document.pk and not manages(user, document):
        raise PermissionDenied(_("Only its author, or a teacher of its course, may change this document."))
    if not user.is_teacher:
        raise PermissionDenied(_("Only teachers may write documents."))


def save_document(user: User, document: Document, **fields: Any) -> Document:
    """Of `fields`, those left out stay as they are. A new document is the user's."""
    check_may_write(user, document)
    if document.pk is None:
        document.owner = user
    if "course" in fields and fields["course"] != document.course:
        _check_course(user, document, fields["course"])
    for name, value in fields.items():
        if name in CREDITS and document.collection != Collection.TEACHERS and value != getattr(document, name):
            raise ValidationError({name: _("A shipped or imported document keeps its source, authors and licence.")})
        setattr(document, name, value)
    _tidy(document)
    document.full_clean(validate_constraints=False)
    if document.topics and not document.category:
        document.category = lineage(document.topics[0])[-1]
    document.save()
    return document


@transaction.atomic
def upload_documents(user: User, files: Sequence[UploadedFile], **fields: Any) -> list[Document]:
    """One for each file, or none. The topics among `fields` are added to each file's own."""
    check_may_write(user)
    if not 0 < len(files) <= MOST_FILES:
        raise ValidationError({"files": _("Choose from 1 to {count} files.").format(count=MOST_FILES)})
    _check_course(user, Document(), fields.get("course"))
    saved, faults = [], []
    for file in files:
        try:
            note = read_note(file)
            topics = [*note["topics"], *fields.get("topics", ())]
            saved.append(save_document(user, Document(), **note | fields | {"topics": topics}))
        except ValidationError as error:
            faults += [f"{file.name}: {message}" for message in error.messages]
    if faults:
        raise ValidationError({"files": faults})
    return saved


def delete_document(user: User, document: Document) -> None:
    check_may_write(user, document)
    document.delete()


def _check_course(user: User, document: Document, course: Course | None) -> None:
    if document.collection != Collection.TEACHERS:
        raise ValidationError({"course": _("A shipped or imported document belongs to the whole site.")})
    if course and not Course.objects.managed_by(user).filter(pk=course.pk).exists():
        raise ValidationError({"course": _("You are not a teacher of that course.")})


def _tidy(document: Document) -> None:
    document.title, document.body = " ".join(document.title.split()), document.body.replace("\r\n", "\n")
    if not document.body.strip():
        raise ValidationError({"body": _("The document has no text.")})
    if (length := len(document.body)) > MAX_BODY_CHARS:
        raise ValidationError(
            {
                "body": _("The text has {length:,} characters; the limit is {limit:,}.").format(
                    length=length, limit=MAX_BODY_CHARS
                )
            }
        )
    if len(document.body.splitlines()) > MOST_LINES:
        raise ValidationError(
            {"body": _("The text has more than the limit of {limit:,} lines.").format(limit=MOST_LINES)}
        )
    if len(document.title) > (limit := Document._meta.get_field("title").max_length or 0):
        raise ValidationError(
            {"title": _("The title is longer than the limit of {limit} characters.").format(limit=limit)}
        )
    if len(set(document.topics)) > MOST_TOPICS:
        raise ValidationError({"topics": _("A document can have at most {count} topics.").format(count=MOST_TOPICS)})
