"""Name a passage so that a reader can find it, and so that its authors keep their credit."""

from typing import Any
from urllib.parse import quote

from django.urls import reverse

from aiassist.knowledge.searching import Hit
from aiassist.models import Document

_ABOUT = ("title", "category", "collection", "source_url", "licence", "credit")


def citation_of(hit: Hit) -> dict[str, Any]:
    """Plain data. It holds none of the passage's text."""
    url = _url_of(hit.document_id, hit.anchor) if hit.document_id else reverse("editorial", args=[hit.problem_slug])
    place = {"document": hit.document_id or None, "problem": hit.problem_slug or None, "heading": hit.heading}
    return {name: getattr(hit, name) for name in _ABOUT} | place | {"url": url}


def citation_in(document: Document, heading: str, anchor: str) -> dict[str, Any]:
    """The same, of a document as it stands now."""
    place = {"document": document.pk, "problem": None, "heading": heading, "url": _url_of(document.pk, anchor)}
    return {name: getattr(document, name) for name in _ABOUT} | place


def _url_of(document_id: int, anchor: str) -> str:
    return reverse("document", args=[document_id]) + (f"#{quote(anchor)}" if anchor else "")
