"""`traces/`: what AI jobs did, for the teachers of their problems."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers, viewsets

from aiassist.models import Trace, TracedRequest, TracedStep
from aiassist.trace_reading import whole_steps_of
from ojsite.api.steps import StepSerializer


class TracedMessageSerializer(serializers.Serializer):
    role = serializers.CharField()
    content = serializers.CharField()


class TracedRequestSerializer(serializers.ModelSerializer):
    messages = TracedMessageSerializer(many=True)

    class Meta:
        model = TracedRequest
        fields = ["model", "messages", "reply", "failure", "texts_kept", "seconds"]
        fields += ["prompt_tokens", "completion_tokens"]


class TracedStepSerializer(StepSerializer):
    started_at = serializers.DateTimeField()
    detail = serializers.CharField()
    requests = TracedRequestSerializer(many=True)

    def get_seconds(self, step: TracedStep) -> float | None:
        return step.seconds


class TraceSummarySerializer(serializers.ModelSerializer):
    kind = serializers.CharField(source="job_name", help_text="Such as `explanation`, `solve` or `draft`.")
    job = serializers.IntegerField(source="job_id")
    user = serializers.CharField(source="user.username")
    problem = serializers.SlugField(source="problem.slug", allow_null=True)

    class Meta:
        model = Trace
        fields = ["id", "kind", "job", "user", "problem", "created_at", "seconds", "failed_steps"]
        fields += ["prompt_tokens", "completion_tokens"]


class TraceSerializer(TraceSummarySerializer):
    steps = serializers.SerializerMethodField()

    class Meta(TraceSummarySerializer.Meta):
        fields = [*TraceSummarySerializer.Meta.fields, "steps"]

    @extend_schema_field(TracedStepSerializer(many=True))
    def get_steps(self, trace: Trace) -> Any:
        return TracedStepSerializer(whole_steps_of(trace), many=True).data


class TraceFilter(filters.FilterSet):
    kind = filters.CharFilter(method="of_kind")
    job = filters.NumberFilter("job_id", min_value=0, max_value=10**18)
    user = filters.CharFilter("user__username")
    problem = filters.CharFilter("problem__slug")

    def of_kind(self, traces: QuerySet[Trace], _name: str, kind: str) -> QuerySet[Trace]:
        return traces.filter(kind__endswith=f".{kind}")


class TraceViewSet(viewsets.ReadOnlyModelViewSet):
    """The steps, prompts and replies of AI jobs on your problems."""

    queryset = Trace.objects.none()
    filterset_class = TraceFilter
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Trace]:
        visible = Trace.objects.visible_to(self.request.user)
        return visible.select_related("user", "problem").defer("problem__statement", "problem__editorial")

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return TraceSummarySerializer if self.action == "list" else TraceSerializer
