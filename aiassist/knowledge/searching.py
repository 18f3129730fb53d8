"""Search the knowledge base as one user."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User, Visitor
from contests.standpoint import standpoint_of
from problems.models import Problem
from problems.topics import find_topic

MAX_HITS = 100
SITTING = gettext_noop("The library is closed while you sit an exam or a contest.")


@dataclass(frozen=True)
class Hit:
    document_id: int | None = None
    problem_slug: str = ""  # for an editorial
    title: str = ""
    heading: str = ""
    anchor: str = ""  # see `chunking.blocks_of`
    text: str = ""  # Markdown; empty for an editorial that the user has not opened
    category: str = ""
    collection: str = ""
    source_url: str = ""
    licence: str = ""
    credit: str = ""
    topics: tuple[str, ...] = ()
    score: float = 0.0  # comparable within one search only


@dataclass(frozen=True)
class Found:
    hits: list[Hit] = field(default_factory=list)
    notice: str = ""  # why embeddings were not used, on a site that has them


def search(
    user: Visitor,
    query: str,
    *,
    problem: Problem | None = None,
    topics: Iterable[str] = (),
    language: str = "",
    limit: int = 5,
    editorials: bool = False,
) -> Found:
    """One hit for each document, best first. With no words in `query`, the topics themselves are looked for.

    `problem`, `topics` and the programming `language` boost. Raises PermissionDenied for someone who sits an exam.
    """
    from aiassist.knowledge.finding import find  # it brings numpy, which a site that is never searched does not need

    if isinstance(user, User) and standpoint_of(user).sitting_since:
        raise PermissionDenied(_(SITTING))
    spellings = [*topics, *(tag.topic for tag in (problem.tags.all() if problem else ()))]
    names = list(dict.fromkeys(topic.name for it in spellings if (topic := find_topic(it))))
    if not (question := query.strip() or ", ".join(names)):
        return Found()
    return find(user, question, names, language, max(0, min(limit, MAX_HITS)), editorials)
