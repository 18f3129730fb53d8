"""A problem's editorial. It asks first, since a reading counts as help."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from aiassist.editorials import NO_EDITORIAL, editorial_refusal, has_opened, read_editorial
from ojsite.pages.account import SignedInRequest
from problems.models import Problem
from problems.statements import render_statement


@login_required
@never_cache
def editorial(request: SignedInRequest, slug: str) -> HttpResponse:
    user, page = request.user, "study/editorial.html"
    problem = get_object_or_404(Problem.objects.visible_to(user), slug=slug)
    if refusal := editorial_refusal(user, problem):
        status = 404 if refusal == NO_EDITORIAL else 403
        return render(request, page, {"problem": problem, "refusal": refusal}, status=status)
    if request.method == "POST":
        read_editorial(user, problem)
        return redirect("editorial", slug)
    is_shown = has_opened(user, problem)
    text = render_statement(problem.editorial, slug) if is_shown else ""
    return render(request, page, {"problem": problem, "is_shown": is_shown, "text": text})
