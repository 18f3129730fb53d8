"""What a request gets when it fails, as when the disk is full or the database is away. Nothing here may need either."""

import sys
from contextlib import AbstractContextManager

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import translation
from django.views import defaults

from judge.outages import RETRY_SECONDS, outage_behind
from ojsite.pages.context import way_back


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    with _in_language_of(request):
        return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while it handles an exception, whether of a view or of middleware."""
    if outage := outage_behind(sys.exception()):
        return refusal(request, outage)
    switch = {"csrf_token": get_token(request), "way_back": way_back(request)}
    with _in_language_of(request):
        return HttpResponse(render_to_string("500.html", switch), status=500)


def refusal(request: HttpRequest, outage: str) -> HttpResponse:
    """Its page has no language switch, as the choice could not be saved."""
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    with _in_language_of(request):
        outage = translation.gettext(outage)
        if "text/html" in request.headers.get("Accept", ""):
            return HttpResponse(render_to_string("503.html", {"outage": outage}), status=503, headers=headers)
    return JsonResponse({"detail": outage}, status=503, headers=headers)


def _in_language_of(request: HttpRequest) -> AbstractContextManager[None]:
    """The request may have failed before its user was known."""
    return translation.override(getattr(request, "LANGUAGE_CODE", "") or translation.get_language_from_request(request))
