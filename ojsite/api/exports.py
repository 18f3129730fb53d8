"""`problems/SLUG/package/`"""

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, renderers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from ojsite.api.catalogue import ProblemViewSet
from ojsite.api.schema import ERROR
from ojsite.exported import download_of
from problems.exporting import export
from problems.models import Problem
from problems.packages.tree import PackageError


class ZipRenderer(renderers.JSONRenderer):
    """Lets a client accept only a zip. A refusal is still JSON."""

    media_type = "application/zip"
    format = "zip"


class ExportViewSet(viewsets.GenericViewSet):
    queryset = Problem.objects.none()
    lookup_field = ProblemViewSet.lookup_field
    lookup_value_regex = ProblemViewSet.lookup_value_regex

    def get_queryset(self) -> QuerySet[Problem]:
        return Problem.objects.visible_to(self.request.user)

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY, (409, "application/json"): ERROR})
    @action(detail=True, renderer_classes=[renderers.JSONRenderer, ZipRenderer])
    def package(self, request: Request, slug: str) -> HttpResponseBase:
        """The problem as an ICPC package, with its hidden tests and programs. For its teacher."""
        if not (problem := self.get_object()).is_managed_by(request.user):
            raise exceptions.PermissionDenied(_("Only the problem's teacher may export it."))
        try:
            return download_of(export(problem))
        except PackageError as error:
            return Response({"detail": " ".join(error.args)}, 409)
