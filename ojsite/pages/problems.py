"""The problem list and the problem page."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control

from contests.standpoint import standpoint_of
from judge.engine.languages import LANGUAGES
from judge.intake import SOURCE_LIMIT_KB
from judge.models import Submission
from judge.progress import with_progress
from ojsite.kinds import Kind, terms_of
from ojsite.pages.judging import judging_context
from ojsite.pages.topic_choices import topic_choices
from ojsite.placing import Placing, VeiledFilter, placing_of, veiled_problems
from problems.models import Difficulty, Problem, Tag
from problems.packages.signature import parse_signature
from problems.samples import Sample, samples_of
from problems.search import IS_STARTER, SOURCES, in_list_order
from problems.statements import render_statement
from problems.topics import Topic
from teaching.work.own_tasks import own_tasks

PAGE_SIZE = 100


def problem_list(request: HttpRequest) -> HttpResponse:
    visible = Problem.objects.visible_to(request.user)
    problems = with_progress(visible, request.user)
    listed = in_list_order(problems).defer("statement", "editorial", "frames").prefetch_related("tags")
    search = VeiledFilter(request.GET, listed, request=request)
    page = Paginator(search.qs, PAGE_SIZE).get_page(request.GET.get("page"))
    scores, veiled = _best_scores(request, list(page)), veiled_problems(request.user)
    drafts = Problem.objects.managed_by(request.user).filter(pk__in=[it.pk for it in page if not it.published])
    context = {
        "page": page,
        "rows": [(problem, scores.get(problem.pk)) for problem in page],
        "form": search.form,
        "topics": _topics_in_use(visible.exclude(pk__in=veiled)),
        "veiled": veiled,
        "drafts": set(drafts.values_list("pk", flat=True)),
        "difficulties": Difficulty.choices,
        "sources": SOURCES if visible.filter(IS_STARTER).exists() and visible.exclude(IS_STARTER).exists() else [],
        "total": visible.count(),
        "solved": problems.filter(solved=True).count(),  # type: ignore[misc]
    }
    return render(request, "pages/problems.html", context)


@cache_control(private=True, no_store=True)  # on a shared computer, Back must not show the last user's work
def problem(request: HttpRequest, slug: str) -> HttpResponse:
    problem = get_object_or_404(with_progress(Problem.objects.visible_to(request.user), request.user), slug=slug)
    submissions = Submission.objects.visible_to(request.user).filter(problem=problem)
    context = judging_context(request, problem, submissions.filter(user=request.user.pk).first())
    placing = placing_of(request.user, problem, request.GET.get("contest", ""))
    terms, samples = terms_of(problem, placing.languages), samples_of(problem)
    context["data"] |= _work_data(request, placing)
    context["data"] |= {"sourceLimitKb": SOURCE_LIMIT_KB, "opened": _opened(request, submissions)}
    context["data"] |= {"starters": terms.starters, "timeFactors": terms.time_factors}
    context |= {
        "statement": render_statement(problem.statement, problem.slug),
        "terms": terms,
        "placing": placing,
        "tasks": own_tasks(request.user, placing.seat) if placing.seat else [],
        "veiled": veiled_problems(request.user),
        "samples": samples,
        "calls": [_call(problem, sample) for sample in samples] if terms.kind == Kind.FUNCTION else [],
        "has_samples": bool(samples) or problem.tests.filter(is_sample=True).exists(),
        "languages": [LANGUAGES[language] for language in terms.languages],
    }
    return render(request, "pages/problem.html", context)


def _work_data(request: HttpRequest, placing: Placing) -> dict[str, Any]:
    since = standpoint_of(request.user).sitting_since
    work = placing.seat.contest if placing.seat and placing.counts else None
    about = work and {"id": work.pk, "title": work.title, "counting": work.counting}
    return {"work": about, "sittingSince": since and since.timestamp()}


def _call(problem: Problem, sample: Sample) -> Sample:
    arguments = ", ".join(filter(None, (line.strip() for line in sample.input.split("\n"))))
    return replace(sample, input=f"{parse_signature(problem.signature).name}({arguments})")


def _best_scores(request: HttpRequest, problems: Sequence[Problem]) -> dict[int, Mapping[str, Any]]:
    """The user's best on each of these problems, where that is some of the points but not all."""
    scored = [problem.pk for problem in problems if problem.groups]
    own = Submission.objects.with_open_results(request.user)
    own = own.filter(user=request.user.pk, problem__in=scored, score__gt=0)
    rows = own.values("problem", "score", "max_score").distinct().order_by("score")
    best: dict[int, Mapping[str, Any]] = {row["problem"]: row for row in rows}
    return {pk: row for pk, row in best.items() if row["score"] < row["max_score"]}


def _opened(request: HttpRequest, submissions: QuerySet[Submission]) -> Mapping[str, Any] | None:
    """The program that `?open=ID` asks to have in the editor."""
    pk = request.GET.get("open", "")
    if not (pk.isdecimal() and len(pk) < 19):
        return None
    return submissions.filter(pk=pk).values("id", "language", "source").first()


def _topics_in_use(problems: QuerySet[Problem]) -> dict[Topic, list[tuple[Topic, bool]]]:
    return topic_choices(Tag.objects.filter(problem__in=problems).order_by().values_list("topic", flat=True).distinct())
