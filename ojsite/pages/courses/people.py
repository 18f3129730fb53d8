"""A course's people, its join code, and the links of its new accounts."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.joining import is_loopback
from contests import enrolling, invitations, join_codes
from contests.models import Course, Membership
from ojsite.finding import find_course
from ojsite.invitation_sheet import invitation_sheet
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.course_forms import MemberForm, NewMemberForm
from ojsite.pages.courses.rendering import course_page
from ojsite.pages.refusals import acted, refusals_shown
from ojsite.sheets import Kind

PAGE_SIZE = 100


@login_required
@never_cache
def people(request: SignedInRequest, pk: str) -> HttpResponse:
    course = find_course(request.user, pk, "teacher" if request.method == "POST" else "staff")
    form = NewMemberForm(request.POST or None)
    if added := acted(form, enrolling.add_member, request.user, course):
        messages.success(
            request, _("{user} is added as {role}.").format(user=added.user, role=added.get_role_display().lower())
        )
        return redirect("people", pk)
    search = request.GET.get("search", "")[:200]
    page = Paginator(enrolling.members_of(course, search), PAGE_SIZE).get_page(request.GET.get("page"))
    pending = dict(course.invitations.pending().values_list("user", "expires_at"))
    expired = {user for user, expires_at in pending.items() if expires_at <= timezone.now()}
    context = {"form": form, "page": page, "search": search, "pending": pending, "expired": expired}
    context["links_are_local"] = is_loopback(urlsplit(settings.OJ_SITE_URL).hostname or "")
    return course_page(request, course, "people", valid_days=invitations.VALID_DAYS, **context)


@login_required
@never_cache
def member(request: SignedInRequest, pk: str, member: str) -> HttpResponse:
    found = _member(request, pk, member)
    form = MemberForm(request.POST or None, initial=model_to_dict(found, list(enrolling.EDITABLE)))
    if acted(form, enrolling.edit_member, request.user, found):
        messages.success(request, _("{user} is saved.").format(user=found.user))
        return _back(request, pk)
    invitation = found.course.invitations.pending().filter(user=found.user).first()
    return course_page(
        request, found.course, "member", form=form, member=found, invitation=invitation, now=timezone.now()
    )


@login_required
@require_POST
def remove(request: SignedInRequest, pk: str, member: str) -> HttpResponse:
    found = _member(request, pk, member)
    with refusals_shown(request):
        enrolling.remove_member(request.user, found)
        messages.success(
            request, _("{user} is removed. Their work is kept, in case they come back.").format(user=found.user)
        )
    return _back(request, pk)


@login_required
@require_POST
def join_code(request: SignedInRequest, pk: str, act: str) -> HttpResponse:
    change = join_codes.renew_code if act == "renew" else join_codes.close_code
    change(request.user, find_course(request.user, pk, "teacher"))
    return redirect("people", pk)


@login_required
def download_links(request: SignedInRequest, pk: str, kind: Kind) -> HttpResponse:
    return invitation_sheet(request.user, find_course(request.user, pk, "teacher"), kind)


@login_required
@require_POST
def renew_links(request: SignedInRequest, pk: str, member: str | None = None) -> HttpResponse:
    course, found = find_course(request.user, pk, "teacher"), _member(request, pk, member) if member else None
    with refusals_shown(request):
        count = invitations.renew_links(request.user, course, found)
        messages.success(request, _("Links renewed: {count:,}. The old ones no longer work.").format(count=count))
    return redirect("member", pk, member) if member else redirect("people", pk)


@login_required
@require_POST
def mail_links(request: SignedInRequest, pk: str) -> HttpResponse:
    with refusals_shown(request):
        mailing = invitations.mail_links(request.user, find_course(request.user, pk, "teacher"))
        if mailing.sent:
            messages.success(request, _("Links mailed: {sent:,}.").format(sent=mailing.sent))
        elif not mailing.refused:
            messages.info(request, _("No link is left to mail. To send them again, renew them first."))
        if mailing.left:
            messages.warning(
                request, _("{left:,} are left. Press the button again to go on.").format(left=mailing.left)
            )
        if mailing.refused:
            messages.error(
                request,
                _("The mail server refused {count:,}: {addresses}").format(
                    count=len(mailing.refused), addresses=", ".join(mailing.refused[:10])
                ),
            )
    return redirect("people", pk)


def _member(request: SignedInRequest, pk: str, member: str) -> Membership:
    return get_object_or_404(find_course(request.user, pk, "teacher").memberships, pk=member)


def _back(request: SignedInRequest, pk: str) -> HttpResponse:
    """A teacher may just have stepped down."""
    is_staff = Course.objects.staffed_by(request.user).filter(pk=pk).exists()
    return redirect("people", pk) if is_staff else redirect("courses")
