"""`courses/`"""

from typing import Any

from django.db.models import QuerySet
from django.utils.functional import cached_property
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import exceptions, mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests import courses, join_codes
from contests.agenda import Item, State, due_next, work_in
from contests.copying import copy_course
from contests.models import Course
from contests.models.courses import STAFF, CourseRole
from contests.standpoint import standpoint_of
from ojsite.api.courses.base import CourseRoutes

GUESS_AGAIN_SECONDS = 60


class AgendaItemSerializer(serializers.Serializer):
    contest = serializers.IntegerField(source="contest.pk")
    title = serializers.CharField(source="contest.title")
    kind = serializers.CharField(source="contest.kind")
    state = serializers.CharField(help_text=f"One of: {', '.join(State.values)}.")
    opens_at = serializers.DateTimeField(source="contest.opens_at")
    due_at = serializers.DateTimeField(help_text="Your own.")
    extended = serializers.BooleanField(source="is_extended")


class CourseSerializer(serializers.ModelSerializer):
    role = serializers.SerializerMethodField(help_text="Yours: teacher, assistant or student.")
    join_code = serializers.SerializerMethodField(help_text="Null for a student, and where joining is closed.")
    due_next = serializers.SerializerMethodField()

    class Meta:
        model = Course
        fields = ["id", *courses.EDITABLE, "role", "join_code", "due_next", "created_at"]

    def get_role(self, course: Course) -> str:
        user = self.context["request"].user
        return CourseRole.TEACHER if user.is_superuser else standpoint_of(user).roles.get(course.pk, "")

    def get_join_code(self, course: Course) -> str | None:
        return course.join_code if self.get_role(course) in STAFF else None

    @extend_schema_field(AgendaItemSerializer(allow_null=True))
    def get_due_next(self, course: Course) -> Any:
        item = self._due.get(course.pk)
        return item and AgendaItemSerializer(item).data

    @cached_property
    def _due(self) -> dict[int | None, Item]:
        return due_next(self.context["request"].user)


class CourseCopyInput(serializers.Serializer):
    name = serializers.CharField()
    term = serializers.CharField(default="", allow_blank=True)
    first_day = serializers.DateField(default=None, help_text="When the first work opens, in your time zone.")


class JoinInput(serializers.Serializer):
    code = serializers.CharField(max_length=200)


class CourseViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, CourseRoutes):
    """The courses that you are in. Only a course's teachers change it."""

    queryset = Course.objects.none()
    serializer_class = CourseSerializer
    filterset_fields = ["archived"]

    def get_queryset(self) -> QuerySet[Course]:
        return Course.objects.visible_to(self.request.user)

    def create(self, request: Request) -> Response:
        """For a teacher of the site, who becomes the course's first."""
        courses.require_site_teacher(self.user)
        return self.reply(courses.create_course(self.user, **self.read_input(CourseSerializer)), 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        course = self.course("teacher")
        return self.reply(courses.edit_course(self.user, course, **self.read_input(CourseSerializer, partial=True)))

    def destroy(self, request: Request, pk: str) -> Response:
        """Only a course that has no submissions."""
        courses.delete_course(self.user, self.course("teacher"))
        return Response(status=204)

    @extend_schema(responses=AgendaItemSerializer(many=True), filters=False)
    @action(detail=True)
    def agenda(self, request: Request, pk: str) -> Response:
        """The course's work, with your own due times. Staff see drafts too."""
        page = self.paginate_queryset(work_in(self.user, self.course("anyone")))
        return self.get_paginated_response(AgendaItemSerializer(page, many=True).data)

    @extend_schema(request=CourseCopyInput, responses={201: CourseSerializer})
    @action(["post"], detail=True)
    def copy(self, request: Request, pk: str) -> Response:
        """A new course with this one's staff and work, and the dates moved."""
        return self.reply(copy_course(self.user, self.course("teacher"), **self.read_input(CourseCopyInput)), 201)

    @extend_schema(request=None, responses={200: CourseSerializer})
    @action(["post", "delete"], detail=True, url_path="join-code")
    def join_code(self, request: Request, pk: str) -> Response:
        """POST makes a new join code. DELETE closes joining."""
        change = join_codes.renew_code if request.method == "POST" else join_codes.close_code
        change(self.user, course := self.course("teacher"))
        return self.reply(course)

    @extend_schema(request=JoinInput)
    @action(["post"], detail=False)
    def join(self, request: Request) -> Response:
        """Join the course that has this code, as a student."""
        try:
            return self.reply(join_codes.join(request._request, self.user, **self.read_input(JoinInput)).course)
        except join_codes.TooManyGuesses as error:
            raise exceptions.Throttled(GUESS_AGAIN_SECONDS, error.messages[0]) from None
