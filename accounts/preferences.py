"""Answer each request in its user's time zone and language."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers

from accounts.locales import active_locale, locale_of
from accounts.zones import zone_of


def adopt_preferences(user: object, request: HttpRequest) -> None:
    timezone.activate(zone_of(user))
    request.LANGUAGE_CODE = locale_of(user, request)
    translation.activate(request.LANGUAGE_CODE)


def middleware(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Without a session this costs no query. A token's user is known later, and its check adopts their preferences."""

    def as_preferred(request: HttpRequest) -> HttpResponseBase:
        try:
            adopt_preferences(request.user if request.session.session_key else None, request)
            response = respond(request)
            response.headers.setdefault("Content-Language", active_locale())
            patch_vary_headers(response, ["Accept-Language"])
            return response
        finally:
            timezone.deactivate()
            translation.deactivate()

    return as_preferred
