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
        "sends_mail": bool(settings.OJ_EMAIL_URL),
        "has_model": lambda: bool(providers()),
    }
