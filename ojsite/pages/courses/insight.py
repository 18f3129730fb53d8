"""Who is stuck on a work's tasks, and how their programs fail."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from contests.models import Contest, Task
from ojsite.finding import find_contest
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.rendering import contest_page
from teaching.clusters import clusters_of
from teaching.comments import comment_on_cluster
from teaching.insight import STUCK_AFTER_TRIES, progress_in
from teaching.typed import checked


@login_required
@never_cache
@require_safe
def insight(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = find_contest(request.user, pk, "staff")
    return contest_page(request, contest, "insight", tasks=progress_in(request.user, contest), tries=STUCK_AFTER_TRIES)


@login_required
@never_cache
def task_insight(request: SignedInRequest, pk: int, slug: str) -> HttpResponse:
    contest, errors = find_contest(request.user, pk, "staff"), []
    task = get_object_or_404(contest.tasks.all(), problem__slug=slug)
    if request.method == "POST":
        try:
            messages.success(request, _comment(request, contest, task))
            return redirect("task_insight", pk, slug)
        except ValidationError as error:
            errors = error.messages
    [progress] = progress_in(request.user, contest, task)
    context = {"progress": progress, "clusters": clusters_of(request.user, progress), "tries": STUCK_AFTER_TRIES}
    page = contest_page(request, contest, "task_insight", errors=errors, sent=request.POST, **context)
    page.status_code = 400 if errors else 200
    return page


def _comment(request: SignedInRequest, contest: Contest, task: Task) -> str:
    """The form names the members that the page showed."""
    an_id = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    members = {checked("submissions", an_id, it) for it in request.POST.get("submissions", "").split()}
    added = comment_on_cluster(request.user, contest, task.problem, members, request.POST.get("text", ""))
    told = ngettext(
        "The comment is added to {count} submission.", "The comment is added to {count} submissions.", added
    )
    had_it = " " + _("{count} had it already.").format(count=len(members) - added) if added < len(members) else ""
    return told.format(count=added) + had_it
