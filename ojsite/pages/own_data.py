"""Download your data, and delete your account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.confirming import ConfirmingForm, must_sign_in_again
from contests.models.courses import CourseRole
from judge.errors import TooMany
from ojsite.own_data.deleting import delete_own_account, refusals_for
from ojsite.own_data.exporting import export
from ojsite.pages.account import SignedInRequest


@login_required
@never_cache
def own_data(request: SignedInRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "account/data.html")
    try:
        return export(request, request.user)
    except (PermissionDenied, TooMany) as error:
        messages.error(request, str(error))
        return redirect("own_data")


@login_required
@never_cache
def delete_account(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if (form := ConfirmingForm(request, user)).is_valid():
        try:
            delete_own_account(user)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("problems")
    studied = user.memberships.filter(role=CourseRole.STUDENT).select_related("course")
    context = {"form": form, "refusals": refusals_for(user), "courses": [member.course for member in studied]}
    return render(request, "account/delete.html", context | {"must_sign_in_again": must_sign_in_again(request, user)})
