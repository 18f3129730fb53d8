"""What every template may use."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from aiassist.llm.providers import providers


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "site_url": settings.OJ_SITE_URL,
        "site_zone": settings.TIME_ZONE,
        "sign_on_name": settings.OJ_OIDC_ISSUER and settings.OJ_OIDC_NAME,
        "way_back": lambda: way_back(request),
        "sends_mail": bool(settings.OJ_EMAIL_URL),
        "has_model": lambda: bool(providers()),
    }


def way_back(request: HttpRequest) -> str:
    """Where the language switch leads. What answers a POST may have no GET, so that leads to the page of its form."""
    return request.get_full_path() if request.method in ("GET", "HEAD") else request.headers.get("Referer") or "/"
