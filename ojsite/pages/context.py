"""What every template may use."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, Any]:
    return {"site_url": settings.OJ_SITE_URL, "sends_mail": bool(settings.OJ_EMAIL_URL)}
