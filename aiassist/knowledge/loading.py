"""Bring a collection into line with its files, without undoing what a teacher did to it."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet

from aiassist.models import Document, LoadedFile

FIELDS = ("title", "category", "body", "language", "topics", "source_url", "licence", "credit")


def load_collection(collection: str, documents: Mapping[str, Document]) -> Counter[str]:
    """`documents` are unsaved, by origin. Counts those added, updated, unchanged, removed, and kept as edited.

    Whether a document is published, and for whom, is never touched.
    """
    counts, fresh = Counter[str](), []
    with transaction.atomic():
        files = LoadedFile.objects.filter(collection=collection)
        loaded = dict(files.values_list("origin", "digest"))
        rows = Document.objects.filter(collection=collection).exclude(origin="")
        for origin, document in documents.items():
            digest = _digest(document)
            if origin not in loaded:
                document.collection, document.origin = collection, origin
                fresh.append(document)
            elif digest == loaded[origin]:
                counts["unchanged"] += 1
            elif (row := _untouched(rows, origin, loaded[origin])) is None:
                counts["kept"] += 1
            else:
                for name in FIELDS:
                    setattr(row, name, getattr(document, name))
                row.save()
                files.filter(origin=origin).update(digest=digest)
                counts["updated"] += 1
        # Two processes may start at once.
        Document.objects.bulk_create(fresh, batch_size=50, ignore_conflicts=True)
        records = [LoadedFile(collection=collection, origin=it.origin, digest=_digest(it)) for it in fresh]
        LoadedFile.objects.bulk_create(records, batch_size=200, ignore_conflicts=True)
        counts["added"] = len(fresh)
        for origin in loaded.keys() - documents.keys():
            if row := _untouched(rows, origin, loaded[origin]):
                row.delete()
                counts["removed"] += 1
                if row.published and not row.course_id:  # else it must not come back open to all, with its file
                    files.filter(origin=origin).delete()
    return counts


def remove_collection(collection: str) -> int:
    """With all memory of it, so that a later import starts afresh. Gives the number of documents."""
    with transaction.atomic():
        LoadedFile.objects.filter(collection=collection).delete()
        return Document.objects.filter(collection=collection).delete()[1].get(Document._meta.label, 0)


def _untouched(rows: QuerySet[Document], origin: str, digest: str) -> Document | None:
    row = rows.select_for_update().filter(origin=origin).first()
    return row if row and _digest(row) == digest else None


def _digest(document: Document) -> str:
    # A form sends a text back with other line ends and no last one, though the teacher only unpublished it.
    values = [getattr(document, name) for name in FIELDS]
    plain = [it.replace("\r\n", "\n").strip() if isinstance(it, str) else sorted(it or ()) for it in values]
    return hashlib.sha256(json.dumps(plain).encode()).hexdigest()
