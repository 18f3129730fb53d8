"""The knowledge map, and a topic's page."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aiassist.study.candidates import Candidate, candidates_in
from aiassist.study.choosing import Role
from aiassist.study.mastery import Survey, check_may_study
from aiassist.study.order import leads_to, learning_order
from aiassist.study.topic_view import Entry, entries_in, notes_on, problems_on
from problems.topics import TOPICS, find_topic, lineage

ADVISED = 3


@require_safe
@never_cache
def topic_map(request: HttpRequest) -> HttpResponse:
    check_may_study(request.user)
    words = request.GET.get("q", "").strip()
    if named := find_topic(words):
        return redirect("topic", named.name)
    survey = Survey(request.user)
    entries, candidates = entries_in(survey), candidates_in(survey)
    shows_all = "all" in request.GET or not any(it.has_material for it in entries.values())
    shown = {name: it for name, it in entries.items() if shows_all or it.has_material}
    focus = next(iter([*survey.weak, *(it.topic for it in candidates), *shown]))
    context = {
        "weak": [entries[name] for name in survey.weak[:ADVISED]],
        "has_tried": bool(survey.records),
        "to_read": _advised([it for it in candidates if it.document]),
        "to_solve": _advised([it for it in candidates if it.problem]),
        "words": words,
        "matches": [it for it in entries.values() if words and _is_match(it, words)],
        "shows_all": shows_all,
        "total": len(entries),
        "categories": _categories(shown),
        "opened": lineage(focus)[-1],
        "data": {"focus": focus, "topics": [_node(it, name in shown) for name, it in entries.items()]},
    }
    return render(request, "study/map.html", context)


@require_safe
@never_cache
def topic(request: HttpRequest, name: str) -> HttpResponse:
    if not (found := find_topic(name)):
        raise Http404
    check_may_study(request.user)
    survey, name = Survey(request.user), found.name
    entries = entries_in(survey)
    parts = [it.name for it in TOPICS.values() if it.parent == name]
    related = {
        _("Learn first"): found.prerequisites,
        _("In this topic"): parts,
        _("Leads to"): [it for it in leads_to(name) if it not in parts],
    }
    context = {
        "entry": entries[name],
        "other_names": [it for it in (found.english, found.chinese) if it != found.title] + [*found.aliases[:4]],
        "above": [TOPICS[it] for it in lineage(name)[:0:-1]],
        "related": {label: [entries[it] for it in names] for label, names in related.items() if names},
        "notes": notes_on(survey, name),
        "problems": problems_on(survey, name),
    }
    return render(request, "study/topic.html", context)


def _advised(candidates: list[Candidate]) -> list[Candidate]:
    """The first few of a plan. Prerequisites must not crowd the weak topics out of sight."""
    weak = [it for it in candidates if it.role == Role.WEAK][:1]
    return list(dict.fromkeys([*candidates[: ADVISED - 1], *weak, *candidates]))[:ADVISED]


def _is_match(entry: Entry, words: str) -> bool:
    return any(words.casefold() in spelling.casefold() for spelling in (*entry.topic.spellings, entry.topic.english))


def _categories(shown: Mapping[str, Entry]) -> list[tuple[Entry, list[Entry]]]:
    topics = [name for name in learning_order() if name in shown and TOPICS[name].parent]
    return [
        (entry, [shown[it] for it in topics if lineage(it)[-1] == name])
        for name, entry in shown.items()
        if not entry.topic.parent
    ]


def _node(entry: Entry, shown: bool) -> dict[str, Any]:
    topic, mastery = entry.topic, entry.mastery
    return {
        "name": topic.name,
        "title": topic.title,
        "spellings": (*topic.spellings, topic.english),
        "category": lineage(topic.name)[-1],
        "needs": topic.prerequisites,
        "url": reverse("topic", args=[topic.name]),
        "shown": shown,
        "state": mastery.state,
        "label": mastery.state.label,
        "percent": mastery.percent,
        "solved": mastery.solved,
        "problems": mastery.problems,
        "notes": entry.notes,
    }
