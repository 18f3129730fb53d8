"""One student's grade in one work, where staff override it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from contests.models import Contest
from judge.counting import students_of
from ojsite.finding import find_contest
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.rendering import contest_page
from teaching.grades import overriding
from teaching.grades.books import work_book
from teaching.typed import checked


@login_required
@never_cache
def student_grade(request: SignedInRequest, pk: int, user: int) -> HttpResponse:
    contest, errors = find_contest(request.user, pk, "staff"), []
    student = get_object_or_404(students_of(contest), pk=user)
    if request.method == "POST":
        try:
            messages.success(request, _act(request, contest, student))
            return redirect("student_grade", pk, user)
        except ValidationError as error:
            errors = error.messages
    book = work_book(request.user, contest, only=student)
    [work], [row] = book.works, book.rows
    page = contest_page(
        request,
        contest,
        "student_grade",
        student=row.student,
        work=work,
        window=work.windows[user],
        grade=row.grades[0],
        tasks=[(task, row.grades[0].tasks[task.problem_id]) for task in work.tasks],
        history=overriding.overrides_in(request.user, contest).filter(user=student),
        errors=errors,
        sent=request.POST,
    )
    page.status_code = 400 if errors else 200
    return page


def _act(request: SignedInRequest, contest: Contest, student: User) -> str:
    actor, sent, reason = request.user, request.POST, request.POST.get("reason", "")
    if sent.get("action") == "excuse":
        overriding.excuse(actor, contest, student, reason)
        return _("{student} is excused from this work.").format(student=student)
    if sent.get("action") == "lift":
        history = contest.overrides.filter(user=student)
        overriding.lift(actor, checked("override", forms.ModelChoiceField(history), sent.get("override")), reason)
        return _("It is lifted, and stays on record.")
    task = checked("task", forms.ModelChoiceField(contest.tasks.all()), sent.get("task"))
    overriding.override(actor, contest, student, task.problem, sent.get("points"), reason)
    return _("The points for {task} are set.").format(task=task)
