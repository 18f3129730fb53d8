from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from judge import availability


def healthz(request: HttpRequest) -> HttpResponse:
    """200 once the site can judge; otherwise 503 and the reason."""
    try:
        trouble = availability.trouble()
    except DatabaseError:
        trouble = "The database does not answer."
    return HttpResponse(f"{trouble or 'ok'}\n", "text/plain; charset=utf-8", status=503 if trouble else 200)
