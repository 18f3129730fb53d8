"""The list of contests, and the page of one homework, exam or contest."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from contests import sitting
from contests.models import Contest
from contests.standpoint import seat_of
from ojsite.finding import find_contest
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.rendering import contest_page
from ojsite.pages.refusals import refusals_shown
from ojsite.work_words import rules_of, status_of
from problems.statements import render_statement
from teaching.work.own_tasks import own_tasks
from teaching.work.setting import warnings_of

PAGE_SIZE = 50


@never_cache
def contests(request: HttpRequest) -> HttpResponse:
    visible = Contest.objects.visible_to(request.user).filter(kind=Contest.Kind.CONTEST).select_related("course")
    page = Paginator(visible.order_by("-due_at", "-id"), PAGE_SIZE).get_page(request.GET.get("page"))
    running, coming, past = (
        pgettext("contests", "Running"),
        pgettext("contests", "Coming"),
        pgettext("contests", "Past"),
    )
    now, sections = timezone.now(), {title: list[object]() for title in (running, coming, past)}
    for it in page:
        title = coming if now < it.opens_at else running if now < it.ends_at else past
        row = (it, status_of(seat_of(request.user, it)))
        sections[title].insert(len(sections[title]) if title == past else 0, row)  # the nearest first
    return render(request, "courses/contests.html", {"page": page, "sections": sections})


@never_cache
def contest(request: HttpRequest, pk: int) -> HttpResponse:
    contest = find_contest(request.user, pk)
    seat = seat_of(request.user, contest)
    tasks = own_tasks(request.user, seat)
    return contest_page(
        request,
        contest,
        "contest",
        description=render_statement(contest.description),
        rules=rules_of(seat),
        tasks=tasks,
        unanswered=[it.task.label for it in tasks if not it.submissions],
        warnings=warnings_of(contest) if seat.is_staff and not seat.is_over else [],
    )


@login_required
@require_POST
def start(request: SignedInRequest, pk: int) -> HttpResponse:
    with refusals_shown(request):
        sitting.start(request.user, find_contest(request.user, pk))
    return redirect("contest", pk)


@login_required
@require_POST
def hand_in(request: SignedInRequest, pk: int) -> HttpResponse:
    with refusals_shown(request):
        sitting.hand_in(request.user, find_contest(request.user, pk))
        messages.success(request, _("Your work is handed in."))
    return redirect("contest", pk)
