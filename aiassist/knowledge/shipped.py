"""The notes that ship with Assay: `notes/TOPIC.LANGUAGE.md`, whose first line is `# Title`."""

from pathlib import Path

from django.db.models import QuerySet

from accounts.locales import active_locale
from aiassist.knowledge.loading import load_collection
from aiassist.models import Collection, Document
from problems.topics import TOPICS, find_topic, lineage

NOTES = Path(__file__).with_name("notes")


def load_notes(folder: Path = NOTES) -> None:
    load_collection(Collection.NOTES, {path.stem: read_note(path) for path in sorted(folder.glob("*.*.md"))})


def readers_language() -> str:
    """As `Document.language` spells it."""
    return active_locale().partition("-")[0]


def subject_of(origin: str) -> str:
    """What a note shares with its translation."""
    return origin.rpartition(".")[0]


def without_twins(documents: QuerySet[Document], language: str) -> QuerySet[Document]:
    """Of a note that is among `documents` in both languages, only the one in `language` stays."""
    notes = documents.filter(collection=Collection.NOTES).exclude(origin="").values_list("pk", "origin", "language")
    own = {subject_of(origin) for _, origin, its in notes if its == language}
    return documents.exclude(pk__in=[pk for pk, origin, its in notes if its != language and subject_of(origin) in own])


def read_note(path: Path) -> Document:
    name, _, language = path.stem.rpartition(".")
    first_line, _, body = path.read_text(encoding="utf-8-sig").partition("\n")
    note = Document(title=first_line.removeprefix("#").strip(), body=body.strip(), language=language)
    if topic := find_topic(name):
        category = TOPICS[lineage(topic.name)[-1]]
        note.topics, note.category = [topic.name], category.chinese if language == "zh" else category.english
    return note
