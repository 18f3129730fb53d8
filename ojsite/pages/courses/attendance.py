"""Who has started and how long each has left, with extensions and the release of results."""

from collections import Counter
from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from contests.models import Contest
from contests.names import name_in
from contests.seats import Phase, Seat
from ojsite.finding import find_contest
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.rendering import contest_page
from ojsite.pages.courses.work_forms import ExtensionForm
from ojsite.pages.refusals import refusals_shown
from ojsite.work_words import status_of
from teaching.grades.students import students_in
from teaching.work import invigilating

PAGE_SIZE = 100
PHASES = {
    Phase.UPCOMING: pgettext_lazy("students", "Upcoming"),
    Phase.OPEN: pgettext_lazy("students", "Open"),
    Phase.LATE: pgettext_lazy("students", "Late"),
    Phase.HANDED_IN: gettext_lazy("Handed in"),
    Phase.CLOSED: pgettext_lazy("work", "Closed"),
}


@login_required
@never_cache
def attendance(request: SignedInRequest, pk: int) -> HttpResponse:
    posted = request.method == "POST"
    contest = find_contest(request.user, pk, "teacher" if posted else "staff")
    listed = {it.id: it for it in students_in(contest)}
    form = ExtensionForm(listed.values(), request.POST if posted else None)
    if form.is_valid():
        with refusals_shown(form):
            student = get_object_or_404(User, pk=form.cleaned_data.pop("student"))
            _tell(request, student, invigilating.extend(request.user, contest, student, **form.cleaned_data))
            return redirect("attendance", pk)
    rows = invigilating.attendance(request.user, contest)
    seats, search = {student.pk: seat for student, seat in rows}, request.GET.get("search", "")
    found = [(it, seats[it.id]) for it in listed.values() if it.id in seats and it.matches(search, "")]
    found.sort(key=lambda row: not (row[1].participation and row[1].participation.is_extended))
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    return contest_page(
        request,
        contest,
        "attendance",
        form=form,
        page=page,
        rows=[(student, seat, status_of(seat)) for student, seat in page],
        counts=Counter(_state(seat) for seat in seats.values()).most_common(),
        release_warning=invigilating.release_warning(request.user, contest) if contest.is_withheld else "",
    )


@login_required
@require_POST
def take_back_extension(request: SignedInRequest, pk: int, student: int) -> HttpResponse:
    return _for_student(request, pk, student, invigilating.take_back_extension)


@login_required
@require_POST
def let_go_on(request: SignedInRequest, pk: int, student: int) -> HttpResponse:
    return _for_student(request, pk, student, invigilating.let_go_on)


@login_required
@require_POST
def release(request: SignedInRequest, pk: int) -> HttpResponse:
    with refusals_shown(request):
        invigilating.release(request.user, find_contest(request.user, pk, "teacher"), anyway="anyway" in request.POST)
        messages.success(request, _("The results are released."))
    return redirect("attendance", pk)


@login_required
@require_POST
def take_back_release(request: SignedInRequest, pk: int) -> HttpResponse:
    invigilating.take_back_release(request.user, find_contest(request.user, pk, "teacher"))
    return redirect("attendance", pk)


def _for_student(
    request: SignedInRequest, pk: int, student_pk: int, action: Callable[[User, Contest, User], Seat]
) -> HttpResponse:
    contest = find_contest(request.user, pk, "teacher")
    student = get_object_or_404(invigilating.students_of(contest), pk=student_pk)
    with refusals_shown(request):
        _tell(request, student, action(request.user, contest, student))
    return redirect("attendance", pk)


def _tell(request: SignedInRequest, student: User, seat: Seat) -> None:
    level = messages.WARNING if seat.phase in (Phase.CLOSED, Phase.HANDED_IN) else messages.SUCCESS
    messages.add_message(
        request,
        level,
        _("Saved. For {name}: {status}.").format(name=name_in(seat.contest, student), status=status_of(seat).words),
    )


def _state(seat: Seat) -> str:
    if seat.is_timed and not seat.has_started:
        return pgettext("students", "Not started")
    return pgettext("students", "Sitting") if seat.is_sitting else str(PHASES[seat.phase])
