"""Choosing a human language, and the words that scripts need in it."""

import functools

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import get_conditional_response, set_response_etag
from django.views import i18n
from django.views.decorators.http import require_POST, require_safe

from accounts.details import change_details


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """A cookie keeps the choice for the sign-in page, and the account keeps it for other browsers."""
    locale = request.POST.get("language", "")
    if locale not in dict(settings.LANGUAGES):
        raise Http404
    if request.user.is_authenticated:
        change_details(request.user, locale=locale)
    return i18n.set_language(request)


@require_safe
def words(request: HttpRequest, locale: str) -> HttpResponse:
    if locale not in dict(settings.LANGUAGES):
        raise Http404
    response = HttpResponse(_catalogue(locale), "text/javascript; charset=utf-8", headers={"Cache-Control": "no-cache"})
    set_response_etag(response)
    return get_conditional_response(request, response["ETag"], response=response) or response


@functools.cache
def _catalogue(locale: str) -> bytes:
    """With the admin's words too: on its pages this script comes last, and takes the place of Django's own."""
    with translation.override(locale):
        return i18n.JavaScriptCatalog().get(HttpRequest(), packages="ojsite+django.contrib.admin").content
