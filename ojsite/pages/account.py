"""The account pages that allauth does not provide."""

from typing import cast

from allauth.account.views import PasswordSetView
from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.confirming import must_sign_in_again
from accounts.details import DetailsForm, change_details
from accounts.first_teacher import is_setup_token
from accounts.forms import EmailForm, NewUserForm
from accounts.joining import join_code, needs_join_code
from accounts.locales import remember_locale
from accounts.models import Role, User
from accounts.preferences import adopt_preferences


class SignedInRequest(HttpRequest):
    user: User


@login_required
@never_cache
def details(request: SignedInRequest) -> HttpResponse:
    form = DetailsForm(request.user, request.POST or None)
    if form.is_valid():
        change_details(request.user, **form.cleaned_data)
        response = redirect("account_details")
        remember_locale(request, response, request.user.locale)
        adopt_preferences(request.user, request)
        messages.success(request, _("Your name, time zone and language are saved."))
        return response
    return render(request, "account/details.html", {"form": form, "now": timezone.now()})


@login_required
def set_password(request: SignedInRequest) -> HttpResponse:
    """A first password would pass every later confirmation, so it takes one itself."""
    if must_sign_in_again(request, request.user):
        return render(request, "account/password_set.html", {"must_sign_in_again": True})
    return PasswordSetView.as_view()(request)


@login_required
@rate_limit(action="manage_email")
def email(request: SignedInRequest) -> HttpResponse:
    form = EmailForm(request, request.user)
    if form.is_valid():
        form.save()
        messages.success(
            request, _("Your email address is saved.") if request.user.email else _("Your email address is removed.")
        )
        return redirect("account_email")
    return render(
        request, "account/email.html", {"form": form, "must_sign_in_again": must_sign_in_again(request, request.user)}
    )


@login_required
@never_cache
def invite(request: SignedInRequest) -> HttpResponse:
    if not request.user.is_teacher:
        raise PermissionDenied(_("Only teachers may see the join code."))
    return render(request, "account/invite.html", {"join_code": join_code() if needs_join_code() else None})


@never_cache
@transaction.atomic
def setup(request: HttpRequest, token: str) -> HttpResponse:
    """Make the first teacher: the user who is signed in, or else a new one."""
    if not is_setup_token(token):
        return render(request, "account/setup_closed.html", status=404)
    form = None if request.user.is_authenticated else NewUserForm(request.POST or None)
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "account/setup.html", {"form": form})
    user = form.save(request) if form else cast(User, request.user)
    user.role, user.is_superuser = Role.TEACHER, True
    user.save()
    login(request, user)
    messages.success(
        request, _("You are this site's first teacher. Problems are under Teach, and classes under Courses.")
    )
    return redirect("invite")
