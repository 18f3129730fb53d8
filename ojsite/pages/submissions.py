"""The history of submissions, and one submission."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from aiassist.appeals import filing
from contests.models import Contest
from contests.names import listed_name, name_in
from contests.standpoint import standpoint_of
from judge.engine.languages import LANGUAGES
from judge.listing import Listing, problems_listed_for
from judge.models import Submission
from judge.reports import as_seen_by, rounded_use
from judge.wording import verdict_names
from ojsite.api.submissions import SubmissionFilter
from ojsite.pages.account import SignedInRequest
from ojsite.pages.judging import judging_context
from problems.models import Problem
from teaching import comments
from teaching.models import Comment

PAGE_SIZE = 50
HEAVY = ("source", "results", "findings", "message", "groups", "fault")


@login_required
@never_cache
def submission_list(request: SignedInRequest) -> HttpResponse:
    visible = Submission.objects.visible_to(request.user)
    search = SubmissionFilter(request.GET, visible, request=request)
    rows = Submission.objects.defer(*HEAVY).annotate(author_name=listed_name())
    named = rows.prefetch_related(Prefetch("problem", Problem.objects.only("title")), "user")
    listing: Any = Listing(search.qs, request.user, named)
    page = Paginator(listing, PAGE_SIZE).get_page(request.GET.get("page"))
    seen = [as_seen_by(row, request.user) for row in page]
    commented = comments.commented(request.user, Q(pk__in=[row.pk for row in seen]))
    notes = {found["submission"]: found for found in commented}
    staffed = standpoint_of(request.user).contests_where(lambda seat: seat.is_staff)
    works = Contest.objects.visible_to(request.user).order_by("-course_id", "opens_at", "pk")
    verdicts = verdict_names()
    context = {
        "sees_others": request.user.is_teacher or bool(staffed),
        "works": [
            (str(pk), " · ".join(filter(None, names)))
            for pk, *names in works.values_list("pk", "title", "course__name", "course__term")
        ],
        "page": page,
        "rows": [
            (row, verdicts.get(row.verdict), language_name(row), *rounded_use(row), notes.get(row.pk)) for row in seen
        ],
        "form": search.form,
        "problems": problems_listed_for(request.user).values_list("slug", "title"),
        "languages": [(language.id, language.name) for language in LANGUAGES.values()],
        "verdicts": verdicts.items(),
    }
    return render(request, "pages/submissions.html", context)


@login_required
@never_cache
def submission(request: SignedInRequest, pk: int) -> HttpResponse:
    submission = get_object_or_404(Submission.objects.visible_to(request.user).select_related("problem", "user"), pk=pk)
    return submission_page(request, submission)


def submission_page(request: SignedInRequest, submission: Submission, status: int = 200, **more: Any) -> HttpResponse:
    may_comment = comments.may_comment(request.user, submission)
    shown = Comment.objects.visible_to(request.user).filter(submission=submission)
    context = judging_context(request, submission.problem, submission) | {
        "submission": as_seen_by(submission, request.user),
        "way_back": reverse("submission", args=[submission.pk]),  # it also answers at addresses that have no GET
        "author_name": name_in(submission.contest, submission.user),
        "language": language_name(submission),
        "earlier_verdicts": submission.earlier_verdicts.visible_to(request.user),
        "problem_is_visible": submission.problem.is_visible_to(request.user),
        "comments": sorted(shown, key=lambda comment: comment.line or 0),
        "appeals": submission.appeals.visible_to(request.user).order_by("id"),
        "may_appeal": submission.user_id == request.user.pk and not filing.obstacle_to_appeal(request.user, submission),
        "grounds_chars": filing.GROUNDS_CHARS,
        "may_comment": may_comment,
        "may_delete_any": may_comment and comments.may_delete_any(request.user, submission),
    }
    return render(request, "pages/submission.html", context | more, status=status)


def language_name(submission: Submission) -> str:
    return LANGUAGES[submission.language].name if submission.language in LANGUAGES else submission.language
