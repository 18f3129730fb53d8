"""A user's study plans."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from aiassist.models import Plan
from aiassist.study.choosing import MOST_AIMS
from aiassist.study.mastery import Survey, check_may_study
from aiassist.study.plans import make_plan
from aiassist.study.progress import progress_of
from ojsite.pages.account import SignedInRequest
from ojsite.pages.refusals import refusals_shown
from ojsite.pages.topic_choices import topic_choices


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def plan_list(request: SignedInRequest) -> HttpResponse:
    check_may_study(request.user)
    if request.method == "POST":
        with refusals_shown(request):
            return redirect("plan", make_plan(request.user, request.POST.getlist("topics")).pk)
        return redirect("plans")
    survey = Survey(request.user)
    context = {
        "plans": progress_of(request.user, list(Plan.objects.visible_to(request.user))),
        "choices": topic_choices({*survey.tagged, *survey.noted}),
        "most_aims": MOST_AIMS,
    }
    return render(request, "study/plans.html", context)


@login_required
@never_cache
@require_safe
def plan(request: SignedInRequest, pk: int) -> HttpResponse:
    return render(request, "study/plan.html", {"progress": progress_of(request.user, [_own(request, pk)])[0]})


@login_required
@require_POST
def delete_plan(request: SignedInRequest, pk: int) -> HttpResponse:
    _own(request, pk).delete()
    messages.success(request, _("The plan is deleted."))
    return redirect("plans")


def _own(request: SignedInRequest, pk: int) -> Plan:
    check_may_study(request.user)
    return get_object_or_404(Plan.objects.visible_to(request.user), pk=pk)
