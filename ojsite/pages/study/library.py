"""Browse the knowledge base, search it, and read a document."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from aiassist.knowledge.shipped import readers_language, without_twins
from aiassist.library import browsing
from aiassist.library.rendering import contents_of, sections_of
from aiassist.models import Collection, Document
from aiassist.models.knowledge import category_title
from judge.errors import TooMany
from ojsite.search_rate import count_search
from problems.topics import topics_named

PAGE_SIZE = 50
COLLECTIONS = dict(Collection.choices)
LANGUAGES = {"en": "English", "zh": "中文"}


class LibraryForm(forms.Form):
    q = forms.CharField(label=gettext_lazy("Search"), required=False, max_length=browsing.QUERY_LIMIT_CHARS)
    collection = forms.ChoiceField(label=gettext_lazy("Collection"), required=False, choices=Collection.choices)
    language = forms.ChoiceField(label=gettext_lazy("Language"), required=False, choices=LANGUAGES.items())
    category = forms.CharField(label=gettext_lazy("Category"), required=False, max_length=200)


@require_safe
def library(request: HttpRequest) -> HttpResponse:
    documents, form = browsing.documents_for(request.user), LibraryForm(request.GET)
    shown: dict[str, Any] = {"form": form}
    if not form.is_valid():
        return render(request, "study/library.html", shown, status=400)
    if query := form.cleaned_data["q"]:
        return _search(request, query, shown)
    present = set(documents.order_by().values_list("collection", flat=True).distinct())
    shown |= {"collections": [it for it in Collection.choices if it[0] in present], "languages": LANGUAGES.items()}
    documents = documents.filter(**{name: it for name in ("collection", "language") if (it := form.cleaned_data[name])})
    if "category" not in request.GET:
        documents = without_twins(documents, readers_language())
        return render(request, "study/library.html", shown | {"shelves": browsing.shelves_of(documents)})
    category = form.cleaned_data["category"]
    page = Paginator(browsing.in_category(documents, category), PAGE_SIZE).get_page(request.GET.get("page"))
    shown |= {"page": page, "in_category": True, "category_title": category_title(category)}
    return render(request, "study/library.html", shown)


@require_safe
def document(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(browsing.documents_for(request.user).select_related("course"), pk=pk)
    browsing.note_reading(request.user, found)
    sections = sections_of(found.body)
    shown = {
        "document": found,
        "sections": sections,
        "contents": contents_of(sections),
        "translations": browsing.translations_of(request.user, found),
        "manages": Document.objects.managed_by(request.user).filter(pk=pk).exists(),
    }
    return render(request, "study/document.html", shown)


def _search(request: HttpRequest, query: str, shown: dict[str, Any]) -> HttpResponse:
    try:
        count_search(request)
    except TooMany as refusal:
        return render(request, "study/library.html", shown | {"refusal": refusal}, status=429)
    found = browsing.look_up(request.user, query)
    hits = [
        hit | {"collection_name": COLLECTIONS.get(hit["collection"]), "shown_topics": topics_named(hit["topics"])}
        for hit in found["results"]
    ]
    return render(request, "study/library.html", shown | {"query": query, "hits": hits, "notice": found["notice"]})
