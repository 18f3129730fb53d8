"""What the routes of courses and their work share."""

from collections.abc import Callable, Sequence
from typing import Any

from rest_framework.response import Response

from contests.models import Contest, Course
from ojsite.api.signed_in import SignedInViewSet
from ojsite.finding import Needs, find_contest, find_course


class CourseRoutes(SignedInViewSet):
    def course(self, needs: Needs) -> Course:
        return find_course(self.user, self.kwargs.get("course") or self.kwargs["pk"], needs)

    def staffed_contest(self) -> Contest:
        return find_contest(self.user, self.kwargs["contest"], "staff")

    def reply(self, row: Any, status: int = 200) -> Response:
        return Response(self.get_serializer(row).data, status)

    def paged(self, rows: Sequence[Any], show: Callable[[Any], dict[str, Any]]) -> Response:
        return self.get_paginated_response([show(row) for row in self.paginate_queryset(rows) or ()])
