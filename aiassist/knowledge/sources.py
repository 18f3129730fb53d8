"""The texts that can be searched. A document's key is its id, and an editorial's is minus its problem's id.

A stamp is a number that no other text has, and that changes whenever the text does.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet

from aiassist.knowledge.texts import Text, Version, digest_of
from aiassist.models import Collection, Document
from problems.models import Problem

BATCH = 200
EDITORIALS = "Editorials"

Row = Document | Problem


def in_batches(items: Iterable[Any], size: int = BATCH) -> Iterator[list[Any]]:
    listed = list(items)
    return (listed[at : at + size] for at in range(0, len(listed), size))


def all_versions() -> set[Version]:
    documents = Document.objects.order_by().values_list("pk", "stamp")
    return {*documents, *versions_of_editorials(Problem.objects.exclude(editorial=""))}


def versions_of_editorials(problems: QuerySet[Problem]) -> list[Version]:
    return [_editorial_version(*row) for row in problems.order_by().values_list("pk", "updated_at")]


def version_of(row: Row) -> Version:
    return (row.pk, row.stamp) if isinstance(row, Document) else _editorial_version(row.pk, row.updated_at)


def text_of(row: Row) -> Text:
    if isinstance(row, Document):
        is_imported = row.collection not in (Collection.NOTES, Collection.TEACHERS)
        return Text(row.title, row.category, row.body, tuple(row.topics or ()), topics_are_guessed=is_imported)
    return Text(row.title, EDITORIALS, row.editorial, tuple(tag.topic for tag in row.tags.all()))


def rows_of(versions: Iterable[Version]) -> Iterator[Row]:
    """Any that has changed in the meantime is left out."""
    for batch in in_batches(versions):
        keys = [key for key, _ in batch]
        documents = Document.objects.filter(pk__in=[key for key in keys if key > 0])
        problems = Problem.objects.filter(pk__in=[-key for key in keys if key < 0]).prefetch_related("tags")
        rows: list[Row] = [*documents, *problems]
        yield from (row for row in rows if version_of(row) in batch)


def _editorial_version(pk: int, updated_at: object) -> Version:
    return -pk, digest_of(f"{pk} {updated_at}")
