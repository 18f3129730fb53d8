"""`me/`: your own account."""

from typing import cast

from django.contrib.auth import logout
from django.http import HttpResponseBase
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import views
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.confirming import confirm
from accounts.details import change_details
from accounts.models import User
from accounts.sign_on.connections import disconnect
from ojsite.api.me_shapes import ConfirmationInput, MeSerializer
from ojsite.own_data.deleting import delete_own_account
from ojsite.own_data.exporting import export


@method_decorator(never_cache, "dispatch")
class MeView(views.APIView):
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        return Response(MeSerializer(request.user).data)

    def patch(self, request: Request) -> Response:
        """Change your name, your time zone or your language."""
        given = MeSerializer(data=request.data, partial=True)
        given.is_valid(raise_exception=True)
        return Response(MeSerializer(change_details(cast(User, request.user), **given.validated_data)).data)


class ExportView(views.APIView):
    @extend_schema(request=None, responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def post(self, request: Request) -> HttpResponseBase:
        """A zip of all your data that you may see now."""
        return export(request._request, cast(User, request.user))


class DeletionView(views.APIView):
    @extend_schema(request=ConfirmationInput, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete your account and all your work. Your teachers lose your grades."""
        delete_own_account(_confirmed(request))
        logout(request._request)
        return Response(status=204)


class DisconnectionView(views.APIView):
    @extend_schema(request=ConfirmationInput, responses={204: None})
    def post(self, request: Request) -> Response:
        """Single sign-on no longer opens your account."""
        disconnect(_confirmed(request))
        return Response(status=204)


def _confirmed(request: Request) -> User:
    given, user = ConfirmationInput(data=request.data), cast(User, request.user)
    given.is_valid(raise_exception=True)
    confirm(request._request, user, given.validated_data["password"])
    return user
