"""Single sign-on: to the provider, back from it, and a newcomer's account."""

import time
from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.confirming import ConfirmingForm, note_sign_in
from accounts.models import User
from accounts.sign_on import connections
from accounts.sign_on.identity import Identity, SignOnFailed
from contests.claiming import claim_roster_account
from contests.join_codes import SignUpForm
from ojsite.pages.account import SignedInRequest

NEWCOMER = "sign_on_newcomer"
NEWCOMER_SECONDS = 1800


def sign_on_page(view: Callable[[Any], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @never_cache
    @wraps(view)
    def page(request: HttpRequest) -> HttpResponse:
        if not settings.OJ_OIDC_ISSUER:
            raise Http404
        try:
            return view(request)
        except SignOnFailed as error:
            return render(request, "account/sign_on_failed.html", {"reason": error}, status=error.status)

    return page


@sign_on_page
@require_POST
@rate_limit(action="login")
def start(request: HttpRequest) -> HttpResponse:
    """For someone who is signed in already, it confirms that they are still there."""
    return _leave(request, next=get_next_redirect_url(request) or reverse(settings.LOGIN_REDIRECT_URL))


@sign_on_page
@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    from accounts.sign_on.provider import finish

    identity, errand = finish(request)
    if errand["user"] != request.user.pk:
        raise SignOnFailed(_("You have signed in or out since this was begun."))
    if isinstance(request.user, User):
        if errand.get("connect"):
            connections.connect(request.user, identity)
            messages.success(request, _("You can now sign in with {name}.").format(name=settings.OJ_OIDC_NAME))
        elif connections.user_of(identity) != request.user:
            raise SignOnFailed(
                _("That sign-in of {name} is not connected to this account.").format(name=settings.OJ_OIDC_NAME), 403
            )
    if user := connections.user_of(identity) or claim_roster_account(identity):
        return _enter(request, user, errand["next"])
    request.session.cycle_key()  # from here on the session is worth an account
    request.session[NEWCOMER] = asdict(identity), errand["next"], time.time() + NEWCOMER_SECONDS
    return redirect("sign_on_newcomer")


class NewcomerForm(SignUpForm):
    def __init__(self, identity: Identity, data: Any) -> None:
        super().__init__(data, initial={"username": identity.username})
        for name in ("email", "password1", "password2", *["join_code"] * identity.is_welcome):
            self.fields.pop(name, None)


@sign_on_page
@rate_limit(action="signup")
def newcomer(request: HttpRequest) -> HttpResponse:
    claims, destination, until = request.session.get(NEWCOMER, (None, "", 0))
    if request.user.is_authenticated or time.time() > until:
        return redirect("account_login")
    identity = Identity(**claims)
    form = NewcomerForm(identity, request.POST or None)
    if not form.is_valid():
        context = {"form": form, "identity": identity, "taken": connections.is_address_taken(identity)}
        return render(request, "account/sign_on_newcomer.html", context)
    with transaction.atomic():
        connections.fill_in(user := form.save(request), identity)
    return _enter(request, user, destination)


@sign_on_page
@login_required
def connection(request: SignedInRequest) -> HttpResponse:
    connected, form = connections.is_connected(request.user), ConfirmingForm(request, request.user)
    if form.is_valid():
        if "disconnect" not in request.GET:
            return _leave(request, next=request.path, connect=True)
        try:
            connections.disconnect(request.user)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("{name} no longer opens your account.").format(name=settings.OJ_OIDC_NAME))
            return redirect("sign_on_connection")
    return render(request, "account/sign_on_connection.html", {"form": form, "connected": connected})


def _leave(request: HttpRequest, **errand: Any) -> HttpResponse:
    from accounts.sign_on.provider import begin

    address = begin(request, errand | {"user": request.user.pk}, afresh=request.user.is_authenticated)
    # Chromium holds every redirect after a form to the CSP's form-action, and a provider may redirect to any host.
    # A page in between ends the form's chain.
    return render(request, "account/sign_on_leaving.html", {"address": address})


def _enter(request: HttpRequest, user: User, destination: str) -> HttpResponse:
    if not user.is_active:
        return redirect("account_inactive")
    if user != request.user:
        request.session.pop(NEWCOMER, None)
        login(request, user)
        request.session.set_expiry(0)  # the computer may be shared, and signing in again is one click
    note_sign_in(request, user)
    return HttpResponseRedirect(destination)
