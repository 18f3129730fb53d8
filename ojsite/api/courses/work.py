"""`contests/`: homework, exams and contests."""

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, permissions, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests import sitting
from contests.models import Contest
from contests.standpoint import seat_of, standpoint_of
from ojsite.api.courses.base import CourseRoutes
from ojsite.api.courses.clarifications import ClarificationSerializer, with_names
from ojsite.api.courses.pacing import PACER
from ojsite.api.courses.work_shapes import (
    ContestSerializer,
    ContestSummarySerializer,
    NewWorkInput,
    SeatSerializer,
    WorkInput,
)
from ojsite.finding import find_contest, find_course
from teaching.work import invigilating, setting
from teaching.work.clarifying import clarifications_for

LATEST = 5


class ContestFilter(filters.FilterSet):
    course = filters.NumberFilter("course", min_value=1, max_value=2**63 - 1, decimal_places=0)
    open = filters.BooleanFilter("course", "isnull", label="Open to the whole site")

    class Meta:
        model = Contest
        fields = ["course", "kind", "open"]


class ReleaseInput(serializers.Serializer):
    anyway = serializers.BooleanField(default=False, help_text="Even if students can still submit.")


class PulseInput(serializers.Serializer):
    after = serializers.DateTimeField(required=False, help_text="Leave out the news that is not newer than this.")


class PulseSerializer(serializers.Serializer):
    user = serializers.CharField(help_text="Empty for a visitor.")
    seat = SeatSerializer()
    latest = ClarificationSerializer(many=True, help_text=f"The last {LATEST} answers and announcements.")
    unanswered = serializers.IntegerField(help_text="Questions that wait; 0 for all but staff.")
    pause_seconds = serializers.IntegerField(help_text="Ask again no sooner. It grows with the number who ask.")


class ContestViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, CourseRoutes):
    """The work of your courses, and the site's open contests."""

    queryset = Contest.objects.none()
    permission_classes = [permissions.IsAuthenticatedOrReadOnly]
    filterset_class = ContestFilter

    def get_queryset(self) -> QuerySet[Contest]:
        return Contest.objects.visible_to(self.request.user)

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return ContestSummarySerializer if self.action == "list" else ContestSerializer

    @extend_schema(request=NewWorkInput)
    def create(self, request: Request) -> Response:
        given = self.read_input(NewWorkInput)
        course = None if (pk := given.pop("course")) is None else find_course(self.user, pk, "teacher")
        return Response(self.get_serializer(setting.create_work(self.user, course, **given)).data, 201)

    @extend_schema(request=WorkInput)
    def partial_update(self, request: Request, pk: str) -> Response:
        found = find_contest(self.user, pk, "teacher")
        setting.change_work(self.user, found, **self.read_input(WorkInput, partial=True))
        return self.retrieve(request)

    def destroy(self, request: Request, pk: str) -> Response:
        """Only work that has no submissions."""
        setting.delete_work(self.user, self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def start(self, request: Request, pk: str) -> Response:
        """Start an exam or a contest. Its clock cannot be paused."""
        sitting.start(self.user, self.get_object())
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="hand-in")
    def hand_in(self, request: Request, pk: str) -> Response:
        """End your exam or contest early."""
        sitting.hand_in(self.user, self.get_object())
        return self.retrieve(request)

    @extend_schema(request=ReleaseInput)
    @action(detail=True, methods=["post"])
    def release(self, request: Request, pk: str) -> Response:
        """Show students their withheld results."""
        invigilating.release(self.user, self.get_object(), **self.read_input(ReleaseInput))
        return self.retrieve(request)

    @extend_schema(responses={204: None})
    @release.mapping.delete
    def take_back_release(self, request: Request, pk: str) -> Response:
        """Withhold the results again."""
        invigilating.take_back_release(self.user, self.get_object())
        return Response(status=204)

    @extend_schema(parameters=[PulseInput], responses=PulseSerializer)
    @action(detail=True)
    def pulse(self, request: Request, pk: str) -> Response:
        """What an open page asks for every few seconds."""
        user = request.user
        seat = standpoint_of(user).seats.get(int(pk)) or seat_of(user, find_contest(user, pk))
        rows = clarifications_for(user, seat.contest)
        after = self.read_query(PulseInput).get("after", seat.contest.created_at)
        news = rows.filter(answered_at__gt=after)  # seldom any, and the query with names takes long to build
        latest = with_names(news).order_by("-answered_at")[:LATEST] if news.exists() else []
        unanswered = rows.filter(answered_at=None).count() if seat.is_staff else 0
        pulse = {"user": user.get_username(), "seat": seat, "latest": latest, "unanswered": unanswered}
        pulse["pause_seconds"] = PACER.pause_seconds(user.pk)
        context = {"request": request, "is_staff": seat.is_staff}
        return Response(PulseSerializer(pulse, context=context).data, headers={"Cache-Control": "no-store"})
