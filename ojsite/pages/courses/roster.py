"""Upload a roster, look at what it would do, and apply it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.locales import listed
from contests.rosters.importing import apply_roster
from contests.rosters.matching import Outcome
from contests.rosters.plans import preview_roster
from ojsite.finding import find_course
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.course_forms import RosterForm
from ojsite.pages.courses.rendering import course_page
from ojsite.pages.refusals import acted, refusals_shown


@login_required
@never_cache
def roster(request: SignedInRequest, pk: str) -> HttpResponse:
    course = find_course(request.user, pk, "teacher")
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if not (preview := acted(form, preview_roster, request.user, course)):
        return course_page(request, course, "roster", form=form)
    order = list(Outcome)  # what needs the teacher comes first
    steps = sorted(enumerate(preview.plan.steps), key=lambda it: order.index(it[1].outcome))
    counts = [(outcome, count) for outcome, count in preview.plan.counts.items() if count]
    asking = " ".join(str(at) for at, it in steps if it.outcome == Outcome.ASK)
    return course_page(request, course, "roster_preview", preview=preview, steps=steps, counts=counts, asking=asking)


@login_required
@require_POST
def apply(request: SignedInRequest, pk: str) -> HttpResponse:
    course, sent = find_course(request.user, pk, "teacher"), request.POST
    asking = [int(it) for it in sent.get("asking", "").split() if it.isdecimal() and len(it) < 6]
    answers = {at: sent.get(f"row-{at}") or sent.get("rest") for at in asking}
    same, separate = ([at for at, given in answers.items() if given == answer] for answer in ("same", "separate"))
    done = None
    with refusals_shown(request):
        done = apply_roster(request.user, course, sent.get("ticket", ""), same, separate, "drop" in sent)
    if not done:
        return redirect("roster", pk)
    counts = {
        _("{count:,} new"): done.created,
        _("{count:,} enrolled"): done.enrolled,
        _("{count:,} updated"): done.updated,
        _("{count:,} dropped"): done.dropped,
    }
    summary = listed(words.format(count=count) for words, count in counts.items() if count) or _("nothing changed")
    messages.success(request, _("The roster is applied: {summary}.").format(summary=summary))
    if done.left_out:
        messages.warning(
            request, _("Rows left out, for an error or with no decision: {left_out:,}.").format(left_out=done.left_out)
        )
    return redirect("people", pk)
