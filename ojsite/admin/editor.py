"""The page on which a problem is written, and the parts that it fetches."""

from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from judge import availability
from judge.engine.functions.starters import STARTERS, can_express
from judge.engine.languages import LANGUAGES
from judge.engine.verdicts import Verdict
from judge.publishing import Check, State, checks_of
from judge.reports import Report, report_for
from judge.rulebook import rules_of
from ojsite.admin import buttons, changes
from ojsite.admin.base import admin_page, teacher_of
from ojsite.admin.draft import Draft
from ojsite.admin.faults import faulty_problems
from ojsite.admin.program_form import ProgramForm
from ojsite.admin.row_forms import Stored, TestForm
from problems.models import Problem, Test
from problems.packages.signature import parse_signature
from problems.statements import render_statement
from teaching.replay.holding import is_in_use, latest_edit

LISTED_BYTES = 60
AFTER_SAVING = {"run": buttons.run_solutions, "publish": buttons.publish, "unpublish": buttons.unpublish}


def edit(request: HttpRequest, problem: Problem) -> HttpResponse:
    draft = Draft(teacher_of(request), problem, request.POST if request.method == "POST" else None)
    adding, button = problem.pk is None, request.POST.get("then", "")
    if request.method == "POST":
        # The wish was for the problem as it stood, not for whatever is saved next.
        buttons.withdraw_wish(request, problem)
        if draft.save(unpublishing=button == "unpublish"):
            model_admin = admin.site.get_model_admin(Problem)
            (model_admin.log_addition if adding else model_admin.log_change)(request, problem, "Saved.")
            held = draft.hold.change
            told = _("“{title}” was saved, apart from this change.") if held else _("“{title}” was saved.")
            messages.success(request, told.format(title=problem))
            if button in AFTER_SAVING and not (held and button == "run"):  # the replay runs the solutions
                AFTER_SAVING[button](request, problem)
            if held:
                return changes.to_held_change(request, problem, held)
            changes.offer_replay(request, problem, draft.hold)
            return redirect("admin:problems_problem_change", problem.pk)
    # The draft's own instance may hold values that were not saved.
    saved = {} if adding else _progress(request, problem.pk)
    saved["faulty"] = [] if adding else faulty_problems(request, pk=problem.pk)
    if not adding:
        saved["pending"] = problem.changes.pending().exclude(differences=[]).defer("base", "draft")
        saved["growing"] = latest_edit(teacher_of(request), problem)
    tests = [_listed(draft, *row) for row in draft.tests.listed()]
    title = _("New problem") if adding else saved["problem"].title
    limits = {"bytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE, "fields": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}
    return admin_page(request, "editor", title=title, draft=draft, form=draft.form, tests=tests, limits=limits, **saved)


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "admin/authoring/progress.html", _progress(request, pk))


def row_form(request: HttpRequest, pk: int, row_pk: int, form_class: type[TestForm | ProgramForm]) -> HttpResponse:
    row = get_object_or_404(getattr(_managed(request, pk), form_class.kind), pk=row_pk)
    return render(
        request, f"admin/authoring/{form_class.kind}_form.html", {"row": form_class(str(row.pk), instance=row)}
    )


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    # The page points images at its own files, some of them unsaved, so the slug only has to be there.
    return HttpResponse(render_statement(request.POST.get("statement", "").replace("\r\n", "\n"), "preview"))


@require_POST
def preview_signature(request: HttpRequest) -> HttpResponse:
    try:
        signature = parse_signature(request.POST.get("signature", ""))
    except ValueError as error:
        return JsonResponse({"error": str(error)})
    starters = {language: write(signature) for language, write in STARTERS.items() if can_express(language, signature)}
    return JsonResponse(
        {
            "parameters": [f"{name}: {type_}" for name, type_ in signature.parameters],
            "result": str(signature.result),
            "starters": [{"id": id, "name": LANGUAGES[id].name, "source": source} for id, source in starters.items()],
        }
    )


def _listed(draft: Draft, test: Test, form: Any, removed: bool) -> dict[str, Any]:
    return {
        "test": test,
        "open": form,
        "removed": removed,
        "sides": [Stored.of(side, LISTED_BYTES) for side in (test.input_hash, test.answer_hash)],
        "group": draft.group_keys[str(test.pk)],
        "moved": str(test.pk) in draft.moved,
    }


def _managed(request: HttpRequest, pk: int) -> Problem:
    return get_object_or_404(Problem.objects.managed_by(teacher_of(request)), pk=pk)


def _progress(request: HttpRequest, pk: int) -> dict[str, Any]:
    waiting = buttons.grant_wishes(request)
    problem = _managed(request, pk)
    checks = checks_of(problem)
    running = any(check.state == State.RUNNING for check in checks)
    return {
        "problem": problem,
        "in_use": is_in_use(problem),
        "waiting": waiting,
        "busy": running or bool(waiting),
        "trouble": availability.trouble() if running else "",
        "results": [_result(request, problem, check) for check in checks],
    }


def _result(request: HttpRequest, problem: Problem, check: Check) -> dict[str, Any]:
    if check.trial is None:
        return {"check": check}
    check.trial.problem = problem
    report = report_for(check.trial, teacher_of(request))
    failed = next((test for test in report.tests if test.verdict != Verdict.AC), None)
    return {"check": check, "report": report, "failed": failed} | _closest_to_limit(problem, check, report)


def _closest_to_limit(problem: Problem, check: Check, report: Report) -> dict[str, int]:
    """A language may have a factor, and a group a limit of its own."""
    rules = rules_of(problem)
    limits = {it.name: rules.allowance_for(check.solution.language, it.name).time_ms for it in rules.groups}
    usual = rules.allowance_for(check.solution.language).time_ms
    # A verification hands on the longest time, but not the tests that passed.
    if check.trial and check.trial.time_ms is not None and set(limits.values()) <= {usual}:
        return {"time_ms": check.trial.time_ms, "limit_ms": usual}
    times = [{"time_ms": test.time_ms or 0, "limit_ms": limits.get(test.group, usual)} for test in report.tests]
    return max(times, key=lambda time: time["time_ms"] / time["limit_ms"], default={})
