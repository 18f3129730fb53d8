"""Find documents, and open them."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Case, QuerySet, When
from django.utils.translation import gettext as _

from accounts.models import User, Visitor
from aiassist.knowledge.citing import citation_of
from aiassist.knowledge.searching import SITTING, search
from aiassist.knowledge.shipped import readers_language, subject_of
from aiassist.library.excerpts import excerpt_of
from aiassist.models import Collection, Document, DocumentReading
from aiassist.models.knowledge import category_title
from contests.standpoint import standpoint_of
from problems.topics import TOPICS, find_topic, with_descendants

QUERY_LIMIT_CHARS = 200
MOST_HITS = 20
SHELF_TITLES = 8


@dataclass(frozen=True)
class Shelf:
    collection: Collection
    category: str
    count: int
    first: list[Document]

    @property
    def title(self) -> str:
        return category_title(self.category)


def documents_for(user: Visitor) -> QuerySet[Document]:
    """`visible_to`, with a reason for someone who sees none."""
    if isinstance(user, User) and standpoint_of(user).sitting_since:
        raise PermissionDenied(_(SITTING))
    return Document.objects.visible_to(user)


def on_topic(documents: QuerySet[Document], topic: str) -> QuerySet[Document]:
    """SQLite cannot look inside a JSON list."""
    wanted = with_descendants(topic)
    return documents.filter(pk__in=[pk for pk, topics in documents.values_list("pk", "topics") if wanted & {*topics}])


def shelves_of(documents: QuerySet[Document]) -> list[Shelf]:
    """By collection and category. Teachers' notes are first, and imported ones last."""
    rows = documents.only("title", "category", "collection", "published")
    rows = rows.order_by("collection", "category", _in_another_language(), "id")
    groups = [(key, list(group)) for key, group in groupby(rows, lambda it: (it.collection, it.category))]
    shelves = [Shelf(Collection(name), category, len(its), its[:SHELF_TITLES]) for (name, category), its in groups]
    return sorted(shelves, key=_place_of)


def in_category(documents: QuerySet[Document], category: str) -> QuerySet[Document]:
    return documents.filter(category=category).defer("body").order_by(_in_another_language(), "id")


def _in_another_language() -> Case:
    return Case(When(language=readers_language(), then=0), default=1)


def _place_of(shelf: Shelf) -> tuple[bool, bool, int]:
    """Shipped notes are in the order of the topic dictionary, which begins with the basics."""
    is_shipped = shelf.collection == Collection.NOTES
    topic = find_topic(shelf.category) if is_shipped else None
    return (
        shelf.collection != Collection.TEACHERS,
        not is_shipped,
        [*TOPICS].index(topic.name) if topic else len(TOPICS),
    )


def look_up(user: Visitor, query: str, limit: int = MOST_HITS, **options: Any) -> dict[str, Any]:
    """What `search` finds, editorials too, each as a citation with an excerpt."""
    found = search(user, query, editorials=True, limit=limit, **options)
    hits = [
        citation_of(hit) | {"topics": list(hit.topics), "score": hit.score, "excerpt": excerpt_of(hit.text, query)}
        for hit in found.hits
    ]
    return {"results": hits, "notice": found.notice}


def note_reading(user: Visitor, document: Document) -> None:
    if isinstance(user, User):
        DocumentReading.objects.get_or_create(user=user, document=document)


def translations_of(user: Visitor, document: Document) -> list[Document]:
    if document.collection != Collection.NOTES or not (name := subject_of(document.origin)):
        return []
    namesakes = documents_for(user).filter(collection=Collection.NOTES, origin__startswith=f"{name}.")
    return list(namesakes.exclude(pk=document.pk).defer("body"))
