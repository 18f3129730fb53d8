"""Choose the passages that an explanation cites, and check them again whenever it is read.

An editorial is never cited: it is a whole solution, and has a tab of its own.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError

from aiassist.diagnosis import Origin
from aiassist.knowledge.citing import citation_in
from aiassist.knowledge.citing_questions import NEUTRAL_TOPICS, Question, about_approach, about_fault
from aiassist.knowledge.searching import Hit, search
from aiassist.library.excerpts import prose_of
from aiassist.library.files import language_of
from aiassist.models import Collection, Document, Explanation
from aiassist.policy import offers
from aiassist.study.mastery import weak_topics
from judge.engine.verdicts import Verdict
from problems.models import Help

MOST_CITATIONS = 3
MOST_ON_THE_FAULT = 2
CANDIDATES = 20
OWN_COLLECTIONS = (Collection.TEACHERS, Collection.NOTES)


@dataclass(frozen=True)
class Passage:
    """As a model is given it: without its blocks of code."""

    title: str
    text: str
    stored: dict[str, Any]


def passages_for(job: Explanation) -> list[Passage]:
    """One for each question that has a good answer. This may wait for the index, and for an embedding server."""
    found: dict[int | None, Passage] = {}
    for question in _questions_of(job):
        if len(found) < MOST_CITATIONS and (hit := _answer_to(job, question)) and hit.document_id not in found:
            place = {"document": hit.document_id, "heading": hit.heading, "anchor": hit.anchor}
            fault_topics = None if question.tells_approach else question.topics
            stored = {**place, "used": False, "why": question.why, "fault_topics": fault_topics}
            found[hit.document_id] = Passage(
                f"{hit.title}: {hit.heading}".removesuffix(": "), prose_of(hit.text), stored
            )
    return list(found.values())


def look_up_citations(job: Explanation) -> list[dict[str, Any]]:
    """For an explanation that no model worked on. They wait for a request, so that nothing waits for them."""
    if job.citations is None:
        if not job.done:
            raise ValidationError("This explanation is not finished yet. Ask when it is.")
        job.citations = [passage.stored for passage in passages_for(job)]
        Explanation.objects.filter(pk=job.pk, citations__isnull=True).update(citations=job.citations)
    return citations_of(job) or []


def citations_of(job: Explanation) -> list[dict[str, Any]] | None:
    """Those that the asker may still be shown. None until they have been looked up."""
    if not job.citations:
        return job.citations
    documents, may_tell = _citable(job, [it["document"] for it in job.citations]), _may_tell_approach(job)
    return [
        citation_in(document, it["heading"], it["anchor"]) | {"why": it["why"], "used": it["used"]}
        for it in job.citations
        if (document := documents.get(it["document"])) and (may_tell or _keeps_to(document, it["fault_topics"]))
    ]


def _questions_of(job: Explanation) -> list[Question]:
    verdict = Verdict(job.submission.verdict)
    findings = [issue["message"] for issue in job.all_issues if issue.get("origin") != Origin.MODEL]
    faults = about_fault(verdict, findings)[:MOST_ON_THE_FAULT]
    if any(fault.settles for fault in faults) or not _may_tell_approach(job):
        return faults
    # A teacher's explanation does not draw on what the student did for others.
    weak = weak_topics(job.user) if job.user_id == job.submission.user_id else []
    return [*faults, *about_approach(verdict, [tag.topic for tag in job.submission.problem.tags.all()], weak)]


def _answer_to(job: Explanation, question: Question) -> Hit | None:
    """The problem has no say in the ranking: what is cited on a fault must not tell anything of it."""
    tongue = language_of(job.submission.problem.statement)
    options: dict[str, Any] = {"topics": question.topics, "language": job.submission.language, "limit": CANDIDATES}
    hits = search(job.user, question.words_in(tongue), **options).hits
    documents = _citable(job, [hit.document_id for hit in hits])
    fitting = [
        (document.collection not in OWN_COLLECTIONS, place)
        for place, hit in enumerate(hits)
        if (document := documents.get(hit.document_id or 0))
        and document.language == tongue
        and _is_about(document, question)
        and (question.tells_approach or _keeps_to(document, question.topics))
        and re.search(question.must_say, f"{hit.heading}\n{hit.text}", re.IGNORECASE)
    ]
    return hits[min(fitting)[1]] if fitting else None


def _is_about(document: Document, question: Question) -> bool:
    """Only its main topic counts, except in a teacher's note, whose topics are chosen in no order."""
    topics = document.topics if document.collection == Collection.TEACHERS else document.topics[:1]
    return bool({*topics} & {*question.topics})


def _keeps_to(document: Document, fault_topics: Sequence[str] | None) -> bool:
    return fault_topics is not None and {*document.topics} <= NEUTRAL_TOPICS | {*fault_topics}


def _citable(job: Explanation, ids: Iterable[int | None]) -> dict[int, Document]:
    return Document.objects.visible_to(job.user).filter(published=True).defer("body").in_bulk(list(filter(None, ids)))


def _may_tell_approach(job: Explanation) -> bool:
    return Help.EXPLAIN in offers(job.user, job.submission.problem).levels
