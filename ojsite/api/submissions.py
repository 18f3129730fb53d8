"""`submissions/`"""

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from judge import actions
from judge.models import Submission
from ojsite.api.inputs import ProblemField, ProgramInput
from ojsite.api.jobs import WAIT, JobViewSet
from ojsite.api.results import SubmissionSerializer, SubmissionSummarySerializer


class SubmissionInput(ProgramInput):
    problem = ProblemField()
    explain = serializers.BooleanField(default=False, help_text="The explanation then follows in `events/`.")


class SubmissionFilter(filters.FilterSet):
    problem = filters.CharFilter("problem__slug")
    user = filters.CharFilter("user__username")

    class Meta:
        model = Submission
        fields = ["problem", "user", "language", "verdict", "status"]


class SubmissionViewSet(mixins.ListModelMixin, JobViewSet):
    """Your submissions and, for a teacher, those to their problems."""

    queryset = Submission.objects.none()
    filterset_class = SubmissionFilter

    def get_queryset(self) -> QuerySet[Submission]:
        visible = Submission.objects.visible_to(self.user).select_related("problem", "user")
        if self.action == "list":
            return visible.defer("source", "results", "findings", "message", "problem__statement")
        return visible

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return SubmissionSummarySerializer if self.action == "list" else SubmissionSerializer

    @extend_schema(request=SubmissionInput, parameters=[WAIT])
    def create(self, request: Request) -> HttpResponseBase:
        return self.reply(actions.submit(self.user, **self.read_input(SubmissionInput)), 201)

    @extend_schema(request=None, parameters=[WAIT])
    @action(detail=True, methods=["post"])
    def rejudge(self, request: Request, pk: str) -> HttpResponseBase:
        """Judge it again on the problem's present tests."""
        if not actions.rejudge(self.user, Submission.objects.filter(pk=self.get_object().pk)):
            raise exceptions.PermissionDenied("Only the problem's teacher may rejudge.")
        return self.reply(self.get_object())
