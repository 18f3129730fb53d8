"""`courses/ID/grades/`, `contests/ID/grades/` and `contests/ID/overrides/`"""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from contests.models import Contest, Course
from judge.counting import students_of
from ojsite.api.courses import grade_shapes as shapes
from ojsite.api.courses.base import CourseRoutes
from ojsite.api.inputs import NumberField
from ojsite.finding import find_course
from ojsite.sheets import MEDIA_TYPES, sheet_response
from problems.models import Problem
from teaching.grades import overriding
from teaching.grades.books import course_book, work_book
from teaching.grades.exporting import course_sheet, work_sheet
from teaching.grades.own import own_grades
from teaching.models import Override

SHEET: Any = {(200, media_type): OpenApiTypes.BINARY for media_type in MEDIA_TYPES.values()}


class GradesFilter(serializers.Serializer):
    search = serializers.CharField(default="", allow_blank=True, help_text="In names, usernames and student IDs.")
    section = serializers.CharField(default="", allow_blank=True)


class GradesExportFilter(GradesFilter):
    kind = serializers.RegexField(
        "^(csv|xlsx)$", default="csv", error_messages={"invalid": gettext_lazy("Use csv or xlsx.")}
    )


class CourseGradesViewSet(CourseRoutes):
    """For staff: each student's points in each published work, and their weighted total."""

    queryset = Course.objects.none()
    serializer_class = shapes.CourseGradesRowSerializer

    @extend_schema(parameters=[GradesFilter])
    def list(self, request: Request, course: str) -> Response:
        found = find_course(self.user, course, "staff")
        book = course_book(self.user, found, **self.read_query(GradesFilter))
        return self.paged(book.rows, partial(shapes.course_row, book))

    @extend_schema(parameters=[GradesExportFilter], responses=SHEET)
    @action(detail=False)
    def export(self, request: Request, course: str) -> HttpResponse:
        found, asked = find_course(self.user, course, "staff"), self.read_query(GradesExportFilter)
        book = course_book(self.user, found, asked["search"], asked["section"])
        return sheet_response(f"{found} grades", course_sheet(book), asked["kind"])

    @extend_schema(responses=shapes.OwnGradesSerializer)
    @action(detail=False)
    def mine(self, request: Request, course: str) -> Response:
        """For a student: their own grades, with nothing of the work whose results are withheld."""
        own = own_grades(self.user, find_course(self.user, course))
        return Response({"total": own.total, "works": [shapes.own_work(work) for work in own.works]})


class WorkGradesViewSet(CourseRoutes):
    """For staff: each student's points for each task."""

    queryset = Contest.objects.none()
    serializer_class = shapes.WorkGradesRowSerializer

    @extend_schema(parameters=[GradesFilter])
    def list(self, request: Request, contest: str) -> Response:
        book = work_book(self.user, self.staffed_contest(), **self.read_query(GradesFilter))
        return self.paged(book.rows, partial(shapes.work_row, book))

    @extend_schema(parameters=[GradesExportFilter], responses=SHEET)
    @action(detail=False)
    def export(self, request: Request, contest: str) -> HttpResponse:
        found, asked = self.staffed_contest(), self.read_query(GradesExportFilter)
        book = work_book(self.user, found, asked["search"], asked["section"])
        return sheet_response(f"{found} grades", work_sheet(book), asked["kind"])


class OverrideSerializer(serializers.ModelSerializer):
    user: Any = serializers.SlugRelatedField(slug_field="username", read_only=True)
    problem: Any = serializers.SlugRelatedField(
        slug_field="slug", read_only=True, allow_null=True, help_text="Null for an excusal from the whole work."
    )
    set_by = serializers.CharField(source="set_by_name")
    lifted_by = serializers.CharField(source="lifted_by_name", allow_blank=True)
    lift_reason = serializers.CharField(source="why_lifted", allow_blank=True)

    class Meta:
        model = Override
        fields = ["id", "user", "problem", "points", "reason", "set_by", "set_at"]
        fields += ["lift_reason", "lifted_by", "lifted_at"]


class OverridesFilter(serializers.Serializer):
    user = serializers.CharField(required=False)


class LiftInput(serializers.Serializer):
    reason = serializers.CharField()


class ExcusalInput(LiftInput):
    user = serializers.CharField(help_text="A username.")


class OverrideInput(ExcusalInput):
    problem = serializers.SlugField()
    points = NumberField()


class OverrideViewSet(CourseRoutes):
    """For staff: overrides and excusals, the lifted ones too."""

    queryset = Override.objects.none()
    serializer_class = OverrideSerializer

    @extend_schema(parameters=[OverridesFilter])
    def list(self, request: Request, contest: str) -> Response:
        history = overriding.overrides_in(self.user, self.staffed_contest())
        if name := self.read_query(OverridesFilter).get("user"):
            history = history.filter(user__username=name)
        return self.get_paginated_response(OverrideSerializer(self.paginate_queryset(history), many=True).data)

    @extend_schema(request=OverrideInput)
    def create(self, request: Request, contest: str) -> Response:
        """Set a task's points, in place of any earlier override."""
        found, given = self.staffed_contest(), self.read_input(OverrideInput)
        if not (problem := Problem.objects.filter(tasks__contest=found, slug=given["problem"]).first()):
            raise serializers.ValidationError({"problem": _("The work has no such task.")})
        made = overriding.override(self.user, found, _student(found, given), problem, given["points"], given["reason"])
        return Response(OverrideSerializer(made).data, 201)

    @extend_schema(request=ExcusalInput, responses={201: OverrideSerializer})
    @action(detail=False, methods=["post"])
    def excuse(self, request: Request, contest: str) -> Response:
        """Take the work out of a student's total."""
        found, given = self.staffed_contest(), self.read_input(ExcusalInput)
        made = overriding.excuse(self.user, found, _student(found, given), given["reason"])
        return Response(OverrideSerializer(made).data, 201)

    @extend_schema(request=LiftInput)
    @action(detail=True, methods=["post"])
    def lift(self, request: Request, contest: str, pk: str) -> Response:
        """End an override or an excusal. It stays on record."""
        found = get_object_or_404(overriding.overrides_in(self.user, self.staffed_contest()), pk=pk)
        return Response(OverrideSerializer(overriding.lift(self.user, found, **self.read_input(LiftInput))).data)


def _student(contest: Contest, given: dict[str, Any]) -> User:
    if not (student := students_of(contest).filter(username=given["user"]).first()):
        raise serializers.ValidationError({"user": _("The work has no such student.")})
    return student
