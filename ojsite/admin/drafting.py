"""The page on which a model drafts tests for a problem, and the teacher approves them."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from aiassist import drafts
from aiassist.llm.providers import NO_MODEL, providers
from authoring.drafting.drafts import CHANGED, approve
from authoring.drafting.report import report_of
from authoring.drafting.sheet import State
from authoring.models import Draft
from judge import offering
from ojsite.admin.base import admin_page, teacher_of, telling_refusal
from ojsite.admin.changes import offer_replay, to_held_change
from problems.models import Problem


def draft_tests(request: HttpRequest, pk: int) -> HttpResponse:
    problem = get_object_or_404(Problem.objects.managed_by(teacher_of(request)), pk=pk)
    if request.method == "POST":
        with telling_refusal(request):
            if "approve" in request.POST:
                if change := _approve(request, problem):
                    return to_held_change(request, problem, change)
            else:
                drafts.draft(teacher_of(request), problem, request.POST.get("language", ""))
            return redirect("admin:draft_tests", pk)
    job = problem.drafts.first()
    return admin_page(
        request,
        "draft",
        title=problem.title,
        problem=problem,
        job=job,
        obstacle=drafts.obstacle(problem) or ("" if providers() else NO_MODEL),
        languages=offering.languages_of(problem),
        # After a refusal the teacher's choice stays.
        chosen={*request.POST.getlist("tests"), *request.POST.getlist("programs")}
        if "approve" in request.POST
        else None,
        **(_shown(job) if job else {}),
    )


def _approve(request: HttpRequest, problem: Problem) -> int | None:
    """Return the change in which the tests wait, if they must."""
    if not (job := next((it for it in problem.drafts.all() if str(it.pk) == request.POST["approve"]), None)):
        raise ValidationError(_(CHANGED))
    tests, programs = set(request.POST.getlist("tests")), set(request.POST.getlist("programs"))
    hold = approve(teacher_of(request), job, tests, programs, request.POST.get("group", ""))
    what = _in_words(len(tests), len(programs))
    added = (
        _("Approved {what} from the model's draft.") if hold.change else _("Added {what} from the model's draft.")
    ).format(what=what)
    admin.site.get_model_admin(Problem).log_change(request, problem, added)
    messages.success(request, added)
    offer_replay(request, problem, hold)
    return hold.change


def _in_words(test_count: int, program_count: int) -> str:
    tests = ngettext("{count} test", "{count} tests", test_count).format(count=test_count)
    programs = ngettext("{count} program", "{count} programs", program_count).format(count=program_count)
    if test_count and program_count:
        return _("{tests} and {programs}").format(tests=tests, programs=programs)
    return tests if test_count else programs


def _shown(job: Draft) -> dict[str, Any]:
    report = report_of(job)
    by_state = {state.value: [test for test in report.tests if test.state == state] for state in State}
    approvable = by_state[State.KEPT] or any(not program.objection for program in report.programs)
    return {
        "report": report,
        "tests": by_state,
        "left_out": [test for test in report.tests if test.state not in (State.KEPT, State.DISAGREEMENT)],
        "open": approvable and job.done and not (job.error or job.approved_at or report.outdated),
    }
