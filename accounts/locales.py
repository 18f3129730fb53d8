"""Each user's human language. It is called a locale here, as a "language" is what programs are written in."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import pgettext

T = TypeVar("T")


def locale_choices() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


def locale_of(user: object, request: HttpRequest) -> str:
    """What the user chose; until they do, what their browser or client asks for."""
    return getattr(user, "locale", "") or translation.get_language_from_request(request)


def remember_locale(request: HttpRequest, response: HttpResponse, locale: str) -> None:
    """A cookie keeps the choice for after signing out. With no choice, an earlier cookie must not go on deciding."""
    name = settings.LANGUAGE_COOKIE_NAME
    if locale:
        response.set_cookie(name, locale, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    elif request.COOKIES.pop(name, None):
        response.delete_cookie(name, samesite="Lax")


def active_locale() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def in_each_locale(write: Callable[[], T]) -> dict[str, T]:
    """For what is stored once, and read by anyone."""
    return {locale: translation.override(locale)(write)() for locale, _name in locale_choices()}


def listed(items: Iterable[str]) -> str:
    return pgettext("between items", ", ").join(items)
