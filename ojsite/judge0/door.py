"""What all of these routes share: our tokens, a request rate of their own, and Judge0's shapes of refusal."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, parsers, throttling, views
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from judge.errors import TooMany, Unavailable
from judge.outages import RETRY_SECONDS, outage_behind
from ojsite.api.authentication import TokenAuthentication
from ojsite.api.parsing import JSONParser
from ojsite.judge0.reading import Invalid

# The official client asks for each 20 unfinished submissions ten times a second, and 200 may be unfinished.
REQUESTS_PER_MINUTE = 6000
NOT_FOUND = {"status": 404, "error": "Not Found"}


class BadRequest(Exception):
    pass


class Authentication(TokenAuthentication):
    def authenticate(self, request: Request) -> Any:
        if token := request.headers.get("X-Auth-Token", "").strip():
            return self.authenticate_credentials(token.encode(errors="replace"))
        return super().authenticate(request)


class Throttle(throttling.UserRateThrottle):
    scope = "judge0"
    rate = f"{REQUESTS_PER_MINUTE}/min"


class AlwaysJSON(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class Door(views.APIView):
    schema = None
    authentication_classes = [Authentication]  # never a session, so no other site can act through a browser
    parser_classes = [JSONParser, parsers.FormParser, parsers.MultiPartParser]
    content_negotiation_class = AlwaysJSON

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def perform_authentication(self, request: Request) -> None:
        super().perform_authentication(request)
        translation.activate(settings.LANGUAGE_CODE)  # Judge0's clients expect its words, whoever their user is

    def get_throttles(self) -> list[throttling.BaseThrottle]:
        return [Throttle()] if settings.OJ_RATE_LIMITS else []

    def handle_exception(self, error: Exception) -> Response:
        match error:
            case Invalid():
                return Response(error.errors, 422)
            case exceptions.NotAuthenticated() | exceptions.AuthenticationFailed():
                return Response(status=401, headers={"WWW-Authenticate": "Bearer"})
            case Http404():
                return Response(NOT_FOUND, 404)
            case BadRequest():
                return _refusal(error, 400)
            case PermissionDenied():
                return _refusal(error, 403)
            case TooMany():
                return _refusal(error, 429, error.retry_seconds)
            case Unavailable():
                return _refusal(error, 503)
            case exceptions.APIException():
                return _refusal(error, error.status_code, getattr(error, "wait", None))
        if outage := outage_behind(error):
            return _refusal(outage, 503, RETRY_SECONDS)
        raise error


def _refusal(error: Exception | str, status: int, retry_seconds: int | None = None) -> Response:
    text = str(error)[:1000].encode(errors="replace").decode()  # it may quote a lone surrogate
    return Response({"error": text}, status, headers={"Retry-After": str(retry_seconds)} if retry_seconds else None)


@csrf_exempt
def no_route(request: HttpRequest) -> HttpResponse:
    return JsonResponse(NOT_FOUND, status=404)
