"""`contests/ID/board/`"""

from typing import Any

from django.http import HttpResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, permissions, serializers
from rest_framework.decorators import action
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Contest
from judge.standings import viewing
from judge.standings.exporting import sheet_of
from ojsite.api.courses import board_shapes as shapes
from ojsite.api.courses.base import CourseRoutes
from ojsite.api.courses.grades import SHEET
from ojsite.api.schema import ERROR
from ojsite.finding import find_contest
from ojsite.sheets import sheet_response
from ojsite.unchanged import unless_unchanged

REFUSALS: Any = {(400, "application/json"): ERROR, (403, "application/json"): ERROR}


class BoardFilter(serializers.Serializer):
    public = serializers.BooleanField(default=False, help_text="For staff: the board as everyone else sees it.")


class BoardExportFilter(BoardFilter):
    kind = serializers.RegexField(
        "^(csv|xlsx)$", default="csv", error_messages={"invalid": gettext_lazy("Use csv or xlsx.")}
    )


class OneBoard(AutoSchema):
    def _is_list_view(self, serializer: Any = None) -> bool:
        return False


@method_decorator(never_cache, "dispatch")
class BoardViewSet(CourseRoutes):
    schema = OneBoard()
    permission_classes = [permissions.IsAuthenticatedOrReadOnly]

    @extend_schema(parameters=[BoardFilter], responses={200: shapes.BoardSerializer, 304: None, **REFUSALS})
    def list(self, request: Request, contest: str) -> HttpResponse:
        """The whole board, as pages of one that changes would not fit together. It honours `If-None-Match`."""
        sight = viewing.sight_of(request.user, self._contest(), **self.read_query(BoardFilter))
        body = sight.shared("json", lambda board: JSONRenderer().render(shapes.board(board)))
        return unless_unchanged(request, HttpResponse(body, content_type="application/json"))

    @extend_schema(responses=shapes.OwnRowSerializer)
    @action(detail=False, permission_classes=[permissions.IsAuthenticated])
    def own(self, request: Request, contest: str) -> Response:
        """Your own true results, in a freeze too."""
        if not (row := viewing.sight_of(request.user, self._contest()).own):
            raise exceptions.NotFound(_("You are not on this board."))
        return Response(shapes.own_row(row))

    @extend_schema(parameters=[BoardExportFilter], responses=SHEET | REFUSALS)
    @action(detail=False)
    def export(self, request: Request, contest: str) -> HttpResponse:
        """The board that you see, as a spreadsheet."""
        found, asked = self._contest(), self.read_query(BoardExportFilter)
        board = viewing.sight_of(request.user, found, public=asked["public"]).board
        return sheet_response(f"{found} {'frozen ' * board.view.frozen}board", sheet_of(board), asked["kind"])

    @extend_schema(responses={200: shapes.CeremonySerializer, **REFUSALS})
    @action(detail=False, permission_classes=[permissions.IsAuthenticated])
    def steps(self, request: Request, contest: str) -> Response:
        """For staff, once it is over: the steps from the frozen board to the true one."""
        return Response(shapes.ceremony(viewing.ceremony_for(request.user, self._contest())))

    @extend_schema(request=None, responses={204: None})
    @action(detail=False, methods=["post"])
    def reveal(self, request: Request, contest: str) -> Response:
        """For a teacher, once it is over for everyone: end the freeze."""
        viewing.reveal(request.user, self._contest())
        return Response(status=204)

    def _contest(self) -> Contest:
        return find_contest(self.request.user, self.kwargs["contest"])
