"""Proof that the owner is at the keyboard, before something that a borrowed session must not do."""

import time
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User

RECENT_SECONDS = 300
_SIGNED_IN = "signed_in"


def note_sign_in(request: HttpRequest, user: User) -> None:
    request.session[_SIGNED_IN] = user.pk, time.time()


def must_sign_in_again(request: HttpRequest, user: User) -> bool:
    """For an account with no password, a recent sign-in stands in for one."""
    who, when = request.session.get(_SIGNED_IN, (None, 0))
    return not user.has_usable_password() and (who != user.pk or time.time() - when > RECENT_SECONDS)


def confirm(request: HttpRequest, user: User, password: str) -> None:
    if must_sign_in_again(request, user):
        raise ValidationError(
            _("Your account has no password, so this needs a sign-in within the last {minutes} minutes.").format(
                minutes=RECENT_SECONDS // 60
            )
        )
    if user.has_usable_password() and not (password and get_adapter().reauthenticate(user, password)):
        raise ValidationError({"password": _("That is not your password.")})


class ConfirmingForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, user: User, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request, self.user = request, user
        self.order_fields([name for name in self.fields if name != "password"])
        if not user.has_usable_password():
            del self.fields["password"]

    def clean(self) -> None:
        if "password" not in self.errors:
            confirm(self.request, self.user, self.cleaned_data.get("password", ""))
