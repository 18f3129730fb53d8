"""Get into a course: by its code, its join link, or a link of one's own."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.forms import PASSWORD_HELP
from accounts.models import User
from contests import invitations, join_codes
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.course_forms import CodeForm
from ojsite.pages.refusals import acted


@login_required
@never_cache
def join(request: SignedInRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if member := acted(form, join_codes.join, request, request.user):
        messages.success(request, _("You are in {course}.").format(course=member.course))
        return redirect("course", member.course_id)
    return render(request, "courses/join.html", {"form": form})


@never_cache
def join_link(request: HttpRequest, code: str) -> HttpResponse:
    """Following a link enrols nobody, and tells a stranger nothing."""
    if not isinstance(user := request.user, User):
        return redirect(reverse("account_signup", query={"code": code, "next": request.path}))
    try:
        course = join_codes.course_of_code(request, user, code)
    except ValidationError as error:
        status = 429 if isinstance(error, join_codes.TooManyGuesses) else 404
        return render(request, "courses/join_link.html", {"refusal": " ".join(error.messages)}, status=status)
    if course.memberships.filter(user=user).exists():
        return redirect("course", course.pk)
    return render(request, "courses/join_link.html", {"course": course})


@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners open links too, so only choosing a password uses one up."""
    if found := invitations.invitation_of(token):
        form = SetPasswordForm(found.user, request.POST or None)
        form.fields["new_password1"].help_text, form.fields["new_password2"].help_text = PASSWORD_HELP, ""
        form.fields["new_password1"].label = _("Password")
        form.fields["new_password2"].label = _("Password (again)")
        if not form.is_valid():
            return render(request, "courses/invitation.html", {"form": form, "invitation": found})
        if user := invitations.accept(token, form.cleaned_data["new_password1"]):
            login(request, user)
            messages.success(request, _("Welcome. From now on, sign in as {username}.").format(username=user.username))
            return redirect("course", found.course_id)
    return render(request, "courses/invitation_closed.html", status=404)
