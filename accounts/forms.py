"""Signing in, signing up and changing an email address."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import LoginForm, SignupForm
from allauth.account.models import EmailAddress
from allauth.core import context
from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from accounts.confirming import ConfirmingForm
from accounts.joining import is_join_code, may_guess, needs_join_code
from accounts.models import User

PASSWORD_HELP = gettext_lazy("At least 8 characters, and not a common password.")
# Django says this, and its own catalogue lacks it. Naming it here puts it in ours.
TOO_SHORT = ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)


class SignInForm(LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")
        self.fields["login"].widget.attrs |= {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
        self.fields["password"].help_text = ""
        self.fields["remember"].label = _("Stay signed in on this computer")


class NewUserForm(SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["autocapitalize"] = "none"
        self.fields["email"].help_text = _("Only for signing in and for resetting your password.")
        self.fields["password1"].help_text = PASSWORD_HELP

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        user = super().save(request)
        # allauth's copy would go on receiving reset links after `User.email` was changed, as the admin can do.
        EmailAddress.objects.filter(user=user).delete()
        return user


class JoinForm(NewUserForm):
    join_code = forms.CharField(
        label=gettext_lazy("Join code"),
        max_length=200,
        help_text=gettext_lazy("Your teacher has it."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    field_order = ["join_code", "username", "email", "password1", "password2"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not needs_join_code():
            del self.fields["join_code"]
        elif context.request:  # a join link fills it in
            self.fields["join_code"].initial = context.request.GET.get("code", "")[:200]

    def admits(self, code: str) -> bool:
        return is_join_code(code)

    def clean_join_code(self) -> str:
        code = self.cleaned_data["join_code"]
        right = self.admits(code)
        if not may_guess(context.request, "wrong_join_code", right):
            raise forms.ValidationError(_("Too many wrong codes came from your network. Try again in a minute."))
        if not right:
            raise forms.ValidationError(_("That is not the join code of this site or of a course."))
        return code

    def clean(self) -> dict[str, Any]:
        if "join_code" in self.errors:  # a stranger does not learn who has an account
            self.errors.pop("username", None)
            self.errors.pop("email", None)
        return super().clean()


class EmailForm(ConfirmingForm):
    """The address can reset the password, so changing it takes the password."""

    email = forms.EmailField(
        label=gettext_lazy("Email"),
        required=False,
        max_length=254,
        help_text=gettext_lazy("Leave it empty to remove your address."),
    )

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request, user, initial={"email": user.email})

    def clean_email(self) -> str:
        email = self.cleaned_data["email"].lower()
        if email and User.objects.filter(email__iexact=email).exclude(pk=self.user.pk).exists():
            raise get_adapter().validation_error("email_taken")
        return email

    def save(self) -> None:
        self.user.email = self.cleaned_data["email"]
        self.user.save(update_fields=["email"])
