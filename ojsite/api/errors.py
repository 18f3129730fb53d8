"""One shape for every refusal: `{"detail": "a sentence", "errors": {field: [messages]}}`."""

import json
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response

from judge.errors import KeyReused, TooMany, Unavailable


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case TooMany():
            return Response({"detail": str(error)}, 429, headers={"Retry-After": str(error.retry_seconds)})
        case KeyReused():
            return Response({"detail": str(error)}, 422)
        case Unavailable():
            return Response({"detail": str(error)}, 503)
        case ValidationError():
            return _refusal(" ".join(error.messages), serializers.as_serializer_error(error))
        case exceptions.ValidationError():
            errors = {field: list(_messages(it)) for field, it in serializers.as_serializer_error(error).items()}
            detail = " ".join(f"{field}: {message}" for field, messages in errors.items() for message in messages)
            return _refusal(detail.replace("non_field_errors: ", ""), errors)
    return views.exception_handler(error, context)


def _messages(found: Any, place: str = "") -> Iterator[str]:
    """Those about an item of a list, or a field within a field, begin with its place: `[2].points: …`."""
    if isinstance(found, dict):
        for key, inner in found.items():
            step = f"[{key}]" if isinstance(key, int) else "" if key == "non_field_errors" else f".{key}"
            yield from _messages(inner, place + step)
    elif isinstance(found, list):
        for index, inner in enumerate(found):
            yield from _messages(inner, place if isinstance(inner, str) else f"{place}[{index}]")
    else:
        yield f"{place.removeprefix('.')}: {found}" if place else str(found)


def _refusal(detail: str, errors: object) -> Response:
    """A message may quote a lone surrogate from the request, which no reply can hold."""
    body = json.dumps({"detail": detail, "errors": errors}, ensure_ascii=False, default=str)
    return Response(json.loads(body.encode(errors="replace")), 400)


@csrf_exempt
def no_route(request: HttpRequest) -> HttpResponse:
    """Django would redirect a POST that lacks its slash. Clients follow that with a GET, which seems to succeed."""
    if request.method == "GET" and not request.path.endswith("/"):
        return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True))
    return JsonResponse({"detail": _("There is no such route. Each ends in a slash; see /api/v1/docs/.")}, status=404)
