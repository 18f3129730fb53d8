"""What a request gets when the disk is full or the database is away. Nothing here may need either."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from judge.outages import RETRY_SECONDS, outage_behind


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while it handles an exception, whether of a view or of middleware."""
    if outage := outage_behind(sys.exception()):
        return refusal(request, outage)
    return defaults.server_error(request)


def refusal(request: HttpRequest, outage: str) -> HttpResponse:
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if "text/html" in request.headers.get("Accept", ""):
        return HttpResponse(render_to_string("503.html", {"outage": outage}), status=503, headers=headers)
    return JsonResponse({"detail": outage}, status=503, headers=headers)
