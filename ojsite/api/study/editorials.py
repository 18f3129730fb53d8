"""`problems/SLUG/editorial/`"""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from aiassist.editorials import NO_EDITORIAL, editorial_refusal, read_editorial
from ojsite.api.catalogue import ProblemViewSet
from problems.models import Problem


class EditorialSerializer(serializers.Serializer):
    problem = serializers.CharField()
    editorial = serializers.CharField(help_text="Markdown, with maths between $ or $$.")


class EditorialViewSet(viewsets.GenericViewSet):
    queryset = Problem.objects.none()
    lookup_field = ProblemViewSet.lookup_field
    lookup_value_regex = ProblemViewSet.lookup_value_regex

    def get_queryset(self) -> QuerySet[Problem]:
        return Problem.objects.visible_to(self.request.user)

    @extend_schema(responses=EditorialSerializer)
    @action(detail=True)
    def editorial(self, request: Request, slug: str) -> Response:
        """How to solve the problem. It is open where full solutions are, and reading it is recorded as help."""
        problem = self.get_object()
        if editorial_refusal(request.user, problem) == NO_EDITORIAL:
            raise exceptions.NotFound(NO_EDITORIAL)
        found = {"problem": slug, "editorial": read_editorial(request.user, problem)}
        return Response(EditorialSerializer(found).data, headers={"Cache-Control": "no-store"})
