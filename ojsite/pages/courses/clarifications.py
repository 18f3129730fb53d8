"""Questions, answers and announcements."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from contests.models import Clarification
from contests.names import listed_name
from contests.standpoint import seat_of
from ojsite.finding import find_contest
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.rendering import contest_page
from ojsite.pages.courses.work_forms import AnswerForm, MessageForm
from ojsite.pages.refusals import refusals_shown
from teaching.work import clarifying
from teaching.work.own_tasks import own_tasks

PAGE_SIZE = 50


@never_cache
def clarifications(request: HttpRequest, pk: int) -> HttpResponse:
    user, contest = request.user, find_contest(request.user, pk)
    seat = seat_of(user, contest)
    tasks = [(it.task.problem.slug, str(it.task)) for it in own_tasks(user, seat)]
    form = MessageForm(tasks, request.POST if request.method == "POST" else None)
    if isinstance(user, User) and form.is_valid():
        with refusals_shown(form):
            send = clarifying.announce if seat.is_staff else clarifying.ask
            send(user, contest, form.cleaned_data["text"], form.cleaned_data["problem"])
            messages.success(request, _("It is announced.") if seat.is_staff else _("Your question is sent."))
            return redirect("clarifications", pk)
    rows = clarifying.clarifications_for(user, contest).select_related("task__problem", "asker", "answered_by")
    rows = rows.defer("task__problem__statement", "task__problem__editorial").order_by(
        F("answered_at").desc(nulls_first=True), "id"
    )
    rows = rows.annotate(asker_name=listed_name(user="asker"))
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    limits = {"answer_chars": clarifying.ANSWER_CHARS}
    return contest_page(request, contest, "clarifications", form=form, page=page, **limits)


@login_required
@require_POST
def answer(request: SignedInRequest, pk: int, question: int) -> HttpResponse:
    clarification, form = _find(request.user, pk, question), AnswerForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("Write an answer."))
        return redirect("clarifications", pk)
    with refusals_shown(request):
        clarifying.answer(request.user, clarification, **form.cleaned_data)
    return redirect("clarifications", pk)


@login_required
@require_POST
def withdraw(request: SignedInRequest, pk: int, question: int) -> HttpResponse:
    clarifying.withdraw(request.user, _find(request.user, pk, question))
    return redirect("clarifications", pk)


def _find(user: User, pk: int, question: int) -> Clarification:
    return get_object_or_404(clarifying.clarifications_for(user, find_contest(user, pk, "staff")), pk=question)
