"""`problems/SLUG/editorial/`"""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from aiassist.editorials import NO_EDITORIAL, editorial_refusal, has_opened, read_editorial
from ojsite.api.catalogue import ProblemViewSet
from problems.models import Problem


class EditorialSerializer(serializers.Serializer):
    problem = serializers.CharField()
    editorial = serializers.CharField(allow_null=True, help_text="Markdown. Null until you open it with POST.")


class EditorialViewSet(viewsets.GenericViewSet):
    queryset = Problem.objects.none()
    lookup_field = ProblemViewSet.lookup_field
    lookup_value_regex = ProblemViewSet.lookup_value_regex

    def get_queryset(self) -> QuerySet[Problem]:
        return Problem.objects.visible_to(self.request.user)

    @extend_schema(responses=EditorialSerializer)
    @action(detail=True)
    def editorial(self, request: Request, slug: str) -> Response:
        """How to solve the problem, if you have opened it before. It is closed where full solutions are."""
        problem = self._open_problem()
        return _reply(slug, problem.editorial if has_opened(request.user, problem) else None)

    @extend_schema(request=None, responses=EditorialSerializer)
    @editorial.mapping.post
    def read(self, request: Request, slug: str) -> Response:
        """Open the editorial. The first time is recorded, and counts as help."""
        return _reply(slug, read_editorial(request.user, self._open_problem()))

    def _open_problem(self) -> Problem:
        problem: Problem = self.get_object()
        if refusal := editorial_refusal(self.request.user, problem):
            raise (exceptions.NotFound if refusal == NO_EDITORIAL else exceptions.PermissionDenied)(refusal)
        return problem


def _reply(slug: str, editorial: str | None) -> Response:
    shown = EditorialSerializer({"problem": slug, "editorial": editorial})
    return Response(shown.data, headers={"Cache-Control": "no-store"})
