"""What machines ask: whether the site can judge, and its metrics."""

from django.conf import settings
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from judge import availability

MADE_UP_CLIENT = "192.0.2.1"  # reserved for examples; `doctor` claims it, to see whether the claim gets past the proxy


def healthz(request: HttpRequest) -> HttpResponse:
    """200 once the site can judge; otherwise 503 and the reason."""
    try:
        trouble = availability.trouble()
    except DatabaseError:
        trouble = "The database does not answer."
    seen = {"Assay-Origin": f"{request.scheme}://{request.get_host()}"}
    if request.META.get("REMOTE_ADDR") == MADE_UP_CLIENT:
        seen["Assay-Client"] = MADE_UP_CLIENT
    return HttpResponse(f"{trouble or 'ok'}\n", "text/plain; charset=utf-8", 503 if trouble else 200, headers=seen)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """Only the token opens it. Behind a proxy, everyone may seem to come from loopback."""
    if not settings.OJ_METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.OJ_METRICS_TOKEN}"):
        refusal = "Send OJ_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(refusal, "text/plain; charset=utf-8", 401, headers={"WWW-Authenticate": "Bearer"})
    from prometheus_client import generate_latest  # a site that is not scraped does not pay for the import

    from ojsite.operations.metrics import SiteCollector

    return HttpResponse(generate_latest(SiteCollector()), "text/plain; version=0.0.4; charset=utf-8")
