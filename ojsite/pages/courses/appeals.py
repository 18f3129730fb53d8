"""A student's way to appeal, and the staff's lists of appeals."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from aiassist.appeals import filing
from aiassist.models import Appeal
from aiassist.models.appeals import AppealQuerySet
from judge.errors import TooMany
from judge.models import Submission
from ojsite.finding import find_course
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.rendering import course_page
from ojsite.pages.submissions import submission_page

PAGE_SIZE = 50


@login_required
@never_cache
@require_POST
def file_appeal(request: SignedInRequest, pk: int) -> HttpResponse:
    submission = get_object_or_404(Submission.objects.visible_to(request.user), pk=pk)
    try:
        filing.file_appeal(request.user, submission, grounds := request.POST.get("grounds", ""))
    except ValidationError as error:
        return submission_page(request, submission, 400, appeal_errors=error.messages, grounds=grounds)
    except TooMany as error:
        return submission_page(request, submission, 429, appeal_errors=[str(error)], grounds=grounds)
    messages.success(request, _("Your appeal is sent. The decision will appear on this page."))
    return redirect("submission", pk)


@login_required
@never_cache
def appeal_list(request: SignedInRequest) -> HttpResponse:
    return render(request, "courses/appeals.html", _listed(request, Appeal.objects.all()))


@login_required
@never_cache
def course_appeals(request: SignedInRequest, pk: int) -> HttpResponse:
    course = find_course(request.user, pk, "staff")
    listed = _listed(request, Appeal.objects.filter(submission__contest__course=course))
    return course_page(request, course, "course_appeals", **listed)


def _listed(request: SignedInRequest, appeals: AppealQuerySet) -> dict[str, Any]:
    """The open ones first, and of those the oldest."""
    rows = appeals.visible_to(request.user).for_lists().order_by(F("decided_at").desc(nulls_first=True), "id")
    return {"page": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))}
