"""What the two pages that show results give to their scripts. The scripts get all else from the REST API."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from aiassist.llm.providers import NO_MODEL, providers
from aiassist.policy import offers
from judge import availability
from judge.models import Submission
from judge.wording import verdict_names
from ojsite.api.results import SubmissionSerializer
from ojsite.kinds import kind_of
from problems.models import Comparison, Problem
from problems.packages.signature import parse_signature
from problems.topics import TOPICS

MANY_ANSWERS = (Comparison.CHECKER, Comparison.ANY_ORDER, Comparison.ANY_ORDER_DEEP)


def judging_context(request: HttpRequest, problem: Problem, submission: Submission | None) -> dict[str, Any]:
    offered = offers(request.user, problem)
    if offered.levels and not providers():
        reason = _("Hints and solutions need a language model, and this site has no model.")
        is_teacher = getattr(request.user, "is_teacher", False)  # who may be able to add one
        offered = replace(offered, levels=[], reason=str(NO_MODEL) if is_teacher else reason)
    parameters = parse_signature(problem.signature).parameters if problem.signature else ()
    return {
        "problem": problem,
        "manages": problem.is_managed_by(request.user),
        "offers": offered,
        "trouble": availability.trouble(),
        "data": {
            "user": request.user.get_username(),
            "problem": problem.slug,
            "verdicts": verdict_names(),
            "topicLabels": {name: topic.label for name, topic in TOPICS.items() if topic.label != name},
            "kind": kind_of(problem),
            "parameters": [name for name, _type in parameters],
            "manyAnswers": problem.comparison in MANY_ANSWERS,
            "caseSensitive": problem.case_sensitive,
            "hasTolerance": bool(problem.absolute_tolerance or problem.relative_tolerance),
            "explains": offered.explanation,
            "reviews": offered.explanation and bool(providers()),
            "submission": submission and SubmissionSerializer(submission, context={"request": request}).data,
        },
    }


@never_cache
def trouble(request: HttpRequest) -> JsonResponse:
    """For the banner. A browser would log each 503 of /healthz as an error."""
    return JsonResponse({"trouble": availability.trouble()})
