"""Choose the passages that an explanation cites, and check them again whenever it is read.

An editorial is never cited: it is a whole solution, and has a tab of its own.
"""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from aiassist.diagnosis import Origin
from aiassist.knowledge.citing import citation_in
from aiassist.knowledge.citing_questions import NEUTRAL_TOPICS, Question, about_approach, about_fault
from aiassist.knowledge.searching import Hit
from aiassist.knowledge.shipped import readers_language
from aiassist.library.excerpts import prose_of
from aiassist.library.files import language_of
from aiassist.models import Collection, Document, Explanation
from aiassist.policy import offers
from aiassist.study.mastery import weak_topics
from judge.engine.verdicts import Verdict
from problems.models import Help
from problems.topics import label_of

MOST_CITATIONS = 3
MOST_ON_THE_FAULT = 2
OWN_COLLECTIONS = (Collection.TEACHERS, Collection.NOTES)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Passage:
    """As a model is given it: without its blocks of code."""

    title: str
    text: str
    stored: dict[str, Any]


def passages_for(job: Explanation) -> list[Passage]:
    """One for each question that has a good answer."""
    found: dict[int | None, Passage] = {}
    questions = _questions_of(job)
    shelves = _shelves_of(job) if questions else []
    for question in questions:
        answers = filter(None, (_answer_to(job, question, shelf) for shelf in shelves))
        if len(found) < MOST_CITATIONS and (hit := next(answers, None)) and hit.document_id not in found:
            place = {"document": hit.document_id, "heading": hit.heading, "anchor": hit.anchor}
            fault_topics = None if question.tells_approach else question.topics
            stored = {
                **place,
                "used": False,
                "why": question.why,
                "topic": question.topics[0],
                "fault_topics": fault_topics,
            }
            found[hit.document_id] = Passage(
                f"{hit.title}: {hit.heading}".removesuffix(": "), prose_of(hit.text), stored
            )
    return list(found.values())


def citations_of(job: Explanation) -> list[dict[str, Any]] | None:
    """Those that the asker may still be shown. None while they cannot be known.

    Where no model was given any, they are looked up at the first reading of the finished explanation: so no thread of
    the judge does it, and no transaction waits for it.
    """
    if job.citations is None and job.done:
        try:
            job.citations = [passage.stored for passage in passages_for(job)]
        except Exception:  # the explanation is whole without them, and the next reading tries again
            log.exception("The library could not be searched for explanation %s", job.pk)
            return None
        Explanation.objects.filter(pk=job.pk, citations__isnull=True).update(citations=job.citations)
    if not job.citations:
        return job.citations
    documents = _citable(job).defer("body").in_bulk([it["document"] for it in job.citations])
    may_tell = _may_tell_approach(job)
    return [
        citation_in(document, it["heading"], it["anchor"]) | {"why": _why_of(it), "used": it["used"]}
        for it in job.citations
        if (document := documents.get(it["document"])) and (may_tell or _keeps_to(document.topics, it["fault_topics"]))
    ]


def _why_of(stored: dict[str, Any]) -> str:
    return _(stored["why"]).format(topic=label_of(stored["topic"]))


def _questions_of(job: Explanation) -> list[Question]:
    verdict = Verdict(job.submission.verdict)
    findings = [issue["message"] for issue in job.all_issues if issue.get("origin") != Origin.MODEL]
    faults = about_fault(verdict, findings)[:MOST_ON_THE_FAULT]
    if any(fault.settles for fault in faults) or not _may_tell_approach(job):
        return faults
    # A teacher's explanation does not draw on what the student did for others.
    weak = weak_topics(job.user) if job.user_id == job.submission.user_id else []
    return [*faults, *about_approach(verdict, [tag.topic for tag in job.submission.problem.tags.all()], weak)]


def _shelves_of(job: Explanation) -> list[list[Any]]:
    """What could be cited in the reader's language, and then in the statement's."""
    languages = dict.fromkeys([readers_language(), language_of(job.submission.problem.statement)])
    documents = _citable(job).filter(language__in=languages).order_by()
    rows = documents.values_list("pk", "stamp", "collection", "language", "topics", named=True)
    return [[it for it in rows if it.language == language] for language in languages]


def _answer_to(job: Explanation, question: Question, shelf: list[Any]) -> Hit | None:
    """The problem has no say in the ranking: what is cited on a fault must not tell anything of it."""
    fitting = [it for it in shelf if _is_about(it, question)]
    fitting = [it for it in fitting if question.tells_approach or _keeps_to(it.topics, question.topics)]
    for is_own in (True, False):
        if among := {(it.pk, it.stamp) for it in fitting if (it.collection in OWN_COLLECTIONS) == is_own}:
            from aiassist.knowledge.passages import best_passages  # it brings numpy

            words = question.words_in(fitting[0].language)
            for hit in best_passages(job.user, among, words, question.topics, job.submission.language):
                if re.search(question.must_say, f"{hit.heading}\n{hit.text}", re.IGNORECASE):
                    return hit
    return None


def _is_about(document: Any, question: Question) -> bool:
    """Only its main topic counts, except in a teacher's note, whose topics are chosen in no order."""
    topics = document.topics if document.collection == Collection.TEACHERS else document.topics[:1]
    return not set(question.topics).isdisjoint(topics)


def _keeps_to(topics: Sequence[str], fault_topics: Sequence[str] | None) -> bool:
    return fault_topics is not None and {*topics} <= NEUTRAL_TOPICS | {*fault_topics}


def _citable(job: Explanation) -> QuerySet[Document]:
    return Document.objects.visible_to(job.user).filter(published=True)


def _may_tell_approach(job: Explanation) -> bool:
    return Help.EXPLAIN in offers(job.user, job.submission.problem).levels
