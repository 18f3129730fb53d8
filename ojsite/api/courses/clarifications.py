"""`contests/ID/clarifications/`: questions, answers and announcements."""

from typing import Any

from django.db.models import QuerySet
from django.utils.functional import cached_property
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, permissions, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Clarification, Contest
from contests.standpoint import seat_of
from ojsite.api.courses.base import CourseRoutes
from ojsite.finding import find_contest
from teaching.work import clarifying


def with_names(rows: QuerySet[Clarification]) -> QuerySet[Clarification]:
    own = ("question", "answer", "public", "created_at", "answered_at", "contest")
    names = ("task__position", "task__problem__slug", "asker__username")
    return rows.select_related("task__problem", "asker").only(*own, *names)


class ClarificationSerializer(serializers.ModelSerializer):
    """An announcement has an empty question."""

    problem = serializers.CharField(source="task.problem.slug", allow_null=True)
    label = serializers.CharField(source="task.label", allow_null=True)  # type: ignore[assignment]
    asker = serializers.SerializerMethodField(help_text="Null for all but staff and the asker.")

    class Meta:
        model = Clarification
        fields = ["id", "problem", "label", "asker", "question", "created_at", "answer", "public", "answered_at"]

    def get_asker(self, row: Clarification) -> str | None:
        told = self.context["is_staff"] or row.asker_id == self.context["request"].user.pk
        return row.asker.username if row.asker and told else None


class AboutInput(serializers.Serializer):
    problem = serializers.SlugField(required=False, allow_null=True, help_text="A task's slug, or null in general.")


class QuestionInput(AboutInput):
    question = serializers.CharField()


class AnnouncementInput(AboutInput):
    text = serializers.CharField()


class AnswerInput(serializers.Serializer):
    answer = serializers.CharField()
    public = serializers.BooleanField(default=False, help_text="Show the question and the answer to all.")


class ClarificationViewSet(mixins.ListModelMixin, CourseRoutes):
    """Your questions, public answers and announcements; for staff, all of them."""

    queryset = Clarification.objects.none()
    serializer_class = ClarificationSerializer
    permission_classes = [permissions.IsAuthenticatedOrReadOnly]

    @cached_property
    def contest(self) -> Contest:
        return find_contest(self.request.user, self.kwargs["contest"])

    def get_queryset(self) -> QuerySet[Clarification]:
        if getattr(self, "swagger_fake_view", False):
            return Clarification.objects.none()
        return with_names(clarifying.clarifications_for(self.request.user, self.contest))

    def get_serializer_context(self) -> dict[str, Any]:
        is_staff = "contest" in self.kwargs and seat_of(self.request.user, self.contest).is_staff
        return {**super().get_serializer_context(), "is_staff": is_staff}

    @extend_schema(request=QuestionInput)
    def create(self, request: Request, contest: str) -> Response:
        """Ask."""
        return self.reply(clarifying.ask(self.user, self.contest, **self.read_input(QuestionInput)), 201)

    @extend_schema(request=AnnouncementInput, responses={201: ClarificationSerializer})
    @action(detail=False, methods=["post"])
    def announce(self, request: Request, contest: str) -> Response:
        """Tell everyone."""
        return self.reply(clarifying.announce(self.user, self.contest, **self.read_input(AnnouncementInput)), 201)

    @extend_schema(request=AnswerInput)
    @action(detail=True, methods=["post"])
    def answer(self, request: Request, contest: str, pk: str) -> Response:
        """Answer, in place of any earlier answer."""
        return self.reply(clarifying.answer(self.user, self.get_object(), **self.read_input(AnswerInput)), 200)

    def destroy(self, request: Request, contest: str, pk: str) -> Response:
        """For staff: withdraw an announcement, or remove a question."""
        clarifying.withdraw(self.user, self.get_object())
        return Response(status=204)
