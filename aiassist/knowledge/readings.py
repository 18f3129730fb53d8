"""What to read about a topic."""

from collections.abc import Iterable

from accounts.models import Visitor
from aiassist.knowledge.shipped import without_twins
from aiassist.models import Collection, Document

PREFERRED = [Collection.TEACHERS.value, Collection.NOTES.value]  # they are short, and written for these students


def readings_for(
    user: Visitor, topics: Iterable[str], *, language: str = "en", each: int = 3
) -> dict[str, list[Document]]:
    """By topic, published documents that are tagged with it, best first. Their bodies are not fetched."""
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
