"""A user's learning profile."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from aiassist.llm.providers import providers
from aiassist.profile import clear_profile, profile_of
from ojsite.pages.account import SignedInRequest


@login_required
@never_cache
def learning(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        clear_profile(request.user)
        messages.success(request, _("Your profile is cleared. It starts again with your next submission."))
        return redirect("learning")
    context = {"profile": profile_of(request.user, request.user), "has_model": bool(providers())}
    return render(request, "account/learning.html", context)
