"""Set, change and delete homework, an exam or a contest."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from contests.models import Contest
from ojsite.finding import find_contest, find_course
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.work_forms import WorkForm
from ojsite.pages.refusals import refusals_shown
from teaching.work import setting
from teaching.work.tasks import MAX_TASKS, problems_to_set

KINDS = [Contest.Kind.HOMEWORK, Contest.Kind.EXAM, Contest.Kind.CONTEST]


@login_required
@never_cache
def new_contest(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    course = None if pk is None else find_course(request.user, pk, "teacher")
    kinds = KINDS if course else [Contest.Kind.CONTEST]
    kind = next((it.value for it in kinds if it == request.GET.get("kind")), kinds[0].value)
    blank = setting.blank_work(request.user, course, kind)
    return _edit(request, blank, lambda **given: setting.create_work(request.user, course, kind, **given))


@login_required
@never_cache
def edit_contest(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = find_contest(request.user, pk, "teacher")
    return _edit(request, contest, lambda **given: setting.change_work(request.user, contest, **given))


@login_required
@require_POST
def publish_contest(request: SignedInRequest, pk: int) -> HttpResponse:
    with refusals_shown(request):
        setting.change_work(request.user, find_contest(request.user, pk, "teacher"), published=True)
        messages.success(request, _("It is published."))
    return redirect("contest", pk)


@login_required
@require_POST
def delete_contest(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = find_contest(request.user, pk, "teacher")
    with refusals_shown(request):
        setting.delete_work(request.user, contest)
        messages.success(request, _("“{contest}” is deleted.").format(contest=contest))
        return redirect("course", contest.course_id) if contest.course_id else redirect("contests")
    return redirect("contest", pk)


def _edit(request: SignedInRequest, contest: Contest, save: Callable[..., Contest]) -> HttpResponse:
    form = WorkForm(contest, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown(form):
            saved = save(**form.cleaned_data)
            told = _("“{contest}” is saved.") if saved.published else _("“{contest}” is saved as a draft.")
            messages.success(request, told.format(contest=saved))
            return redirect("contest", saved.pk)
    problems = problems_to_set(request.user, contest).order_by("-id").values("slug", "title", "published")
    picker = {"problems": list(problems), "rows": form.rows()[: MAX_TASKS + 1], "most": MAX_TASKS}
    picker["timed"] = contest.kind != Contest.Kind.HOMEWORK
    return render(
        request, "courses/work_form.html", {"contest": contest, "form": form, "picker": picker, "kinds": KINDS}
    )
