"""The page that measures the strength of a problem's tests, and adds the tests that it offers."""

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from authoring.snapshot import Snapshot
from authoring.strength import jobs
from authoring.strength.offers import accept
from authoring.strength.report import report_of
from judge import availability
from ojsite.admin.base import admin_page, teacher_of, telling_refusal
from ojsite.admin.changes import to_held_change
from problems.models import Problem
from teaching.models import Change
from teaching.replay.holding import latest_edit

BUDGETS = {
    20: gettext_lazy("Up to 20 seconds"),
    jobs.USUAL_SECONDS: gettext_lazy("Up to 1 minute"),
    300: gettext_lazy("Up to 5 minutes"),
    jobs.MOST_SECONDS: gettext_lazy("Up to 15 minutes"),
}


class Pressed(forms.Form):
    """With an offer, its button was pressed; otherwise the one that starts a job."""

    solution = forms.CharField(required=False, strip=False)
    seconds = forms.IntegerField(required=False)
    job = forms.IntegerField(required=False, min_value=1, max_value=1 << 62)
    offer = forms.IntegerField(required=False)
    group = forms.CharField(required=False, strip=False)


def measure_strength(request: HttpRequest, pk: int) -> HttpResponse:
    problem = get_object_or_404(Problem.objects.managed_by(teacher_of(request)), pk=pk)
    if request.method == "POST":
        with telling_refusal(request):
            if change := _act(request, problem):
                return to_held_change(request, problem, change.pk)
        return redirect("admin:test_strength", pk)
    report = report_of(job) if (job := problem.strengths.first()) else None
    return admin_page(
        request,
        "strength",
        title=problem.title,
        problem=problem,
        job=job,
        report=report,
        added=report and sum(offer.added for offer in report.offers),
        references=[str(reference) for reference in jobs.references_of(Snapshot.of(problem))],
        no_reference=_(jobs.NO_REFERENCE),
        budgets=BUDGETS,
        seconds=job.seconds if job and job.seconds in BUDGETS else jobs.USUAL_SECONDS,
        trouble=availability.trouble(),
    )


def _act(request: HttpRequest, problem: Problem) -> Change | None:
    """Return the change in which an added test waits, if it must."""
    if not (form := Pressed(request.POST)).is_valid():
        raise BadRequest("The form is not as the page sends it.")
    given, user = form.cleaned_data, teacher_of(request)
    if given["offer"] is None:
        jobs.start(user, problem, given["solution"], given["seconds"] or jobs.USUAL_SECONDS)
        return None
    test = accept(user, get_object_or_404(problem.strengths, pk=given["job"]), given["offer"], given["group"])
    if test.pk is None:
        return latest_edit(user, problem)
    admin.site.get_model_admin(Problem).log_change(request, problem, _("Added the test {test}.").format(test=test))
    messages.success(
        request, _("The hidden test “{test}” was added. Earlier submissions keep their verdicts.").format(test=test)
    )
    return None
