"""A user's API tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from knox.models import AuthToken

from accounts.tokens import issue_token
from judge.queue.rationing import take_turns
from ojsite.pages.account import SignedInRequest

MAX_TOKENS = 10


@login_required
@never_cache
def tokens(request: SignedInRequest) -> HttpResponse:
    """A new token is in the reply to the POST alone: a redirect would have to store it somewhere."""
    own = AuthToken.objects.filter(user=request.user).order_by("-created")
    new_token = None
    if request.method == "POST":
        with transaction.atomic():
            take_turns(request.user)
            if own.count() >= MAX_TOKENS:
                messages.error(
                    request, _("You may have {max_tokens} tokens. Revoke one first.").format(max_tokens=MAX_TOKENS)
                )
                return redirect("tokens")
            new_token = issue_token(request.user)
    return render(request, "account/tokens.html", {"tokens": own, "new_token": new_token, "limit": MAX_TOKENS})


@login_required
@require_POST
def revoke(request: SignedInRequest, key: str) -> HttpResponse:
    if AuthToken.objects.filter(user=request.user, token_key=key).delete()[0]:
        messages.success(request, _("The token is revoked."))
    return redirect("tokens")
