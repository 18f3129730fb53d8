"""What to read about a topic."""

from collections.abc import Iterable
from typing import Any

from accounts.models import Visitor
from aiassist.knowledge.shipped import readers_language, subject_of, without_twins
from aiassist.models import Collection, Document, DocumentReading

PREFERRED = [Collection.TEACHERS.value, Collection.NOTES.value]  # they are short, and written for these students


def readings_for(
    user: Visitor, topics: Iterable[str], *, language: str = "", each: int = 3
) -> dict[str, list[Document]]:
    """By topic, published documents that are tagged with it, best first. Their bodies are not fetched."""
    language = language or readers_language()
    found: dict[str, list[tuple[tuple[object, ...], int]]] = {topic: [] for topic in topics}
    documents = without_twins(Document.objects.visible_to(user).filter(published=True), language)
    for pk, tags, written_in, collection, title in documents.values_list(
        "pk", "topics", "language", "collection", "title"
    ):
        source = PREFERRED.index(collection) if collection in PREFERRED else len(PREFERRED)
        for place, tag in enumerate(tags or ()):
            if tag in found:
                # Of two imported pages, the one with the shorter title is usually the introduction.
                found[tag].append(((written_in != language, source, place, len(tags), len(title)), pk))
    best = {topic: [pk for _, pk in sorted(ranked)[:each]] for topic, ranked in found.items()}
    rows = documents.defer("body").in_bulk({pk for pks in best.values() for pk in pks})
    return {topic: [rows[pk] for pk in pks if pk in rows] for topic, pks in best.items()}


def read_by(user: Visitor) -> set[int]:
    """The documents that they have opened. A shipped note counts as read in both languages."""
    read = set(DocumentReading.objects.filter(user=user.pk).values_list("document", flat=True))
    notes = dict(Document.objects.filter(collection=Collection.NOTES).values_list("pk", "origin")) if read else {}
    subjects = {subject_of(notes[pk]) for pk in read & notes.keys()} - {""}
    return read | {pk for pk, origin in notes.items() if subject_of(origin) in subjects}


def in_readers_language(user: Visitor, pks: Iterable[Any]) -> dict[int, Document]:
    """For each of these that the user may see, its translation or else itself. Only their titles are fetched."""
    visible = Document.objects.visible_to(user).only("title", "collection", "origin")
    documents, language = visible.filter(pk__in=pks).in_bulk(), readers_language()
    wanted = {
        pk: f"{subject_of(it.origin)}.{language}" for pk, it in documents.items() if it.collection == Collection.NOTES
    }
    twins = {it.origin: it for it in visible.filter(collection=Collection.NOTES, origin__in=wanted.values())}
    return {pk: twins.get(wanted.get(pk, ""), it) for pk, it in documents.items()}
