"""How homework, exams and contests look in the API."""

from typing import Any

from django.db import models
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from contests.models import Contest
from contests.seats import Phase, Seat
from contests.standpoint import seat_of
from ojsite.api.inputs import MomentField, NumberField
from ojsite.work_words import rules_of, status_of
from teaching.work.own_tasks import TaskState, own_tasks
from teaching.work.rules import SETTINGS
from teaching.work.setting import warnings_of
from teaching.work.tasks import Pick


class SeatSerializer(serializers.Serializer):
    """One student's own times."""

    now = serializers.DateTimeField(help_text="The server's time.")
    phase = serializers.ChoiceField(list(Phase))
    words = serializers.SerializerMethodField()
    until = serializers.SerializerMethodField(help_text="What a clock counts down to.")
    started_at = serializers.DateTimeField(source="participation.started_at", allow_null=True)
    handed_in_at = serializers.DateTimeField(source="participation.handed_in_at", allow_null=True)
    due_at = serializers.DateTimeField(source="window.due_at")
    closes_at = serializers.DateTimeField(source="window.closes_at")
    is_open = serializers.BooleanField(help_text="Whether a submission would count.")
    sees_problems = serializers.BooleanField()
    sees_results = serializers.BooleanField()

    def get_words(self, seat: Seat) -> str:
        return status_of(seat).words

    @extend_schema_field(serializers.DateTimeField(allow_null=True))
    def get_until(self, seat: Seat) -> Any:
        return serializers.DateTimeField().to_representation(status_of(seat).until)  # type: ignore[arg-type]


class OwnTaskSerializer(serializers.Serializer):
    label = serializers.CharField(source="task.label")  # type: ignore[assignment]
    problem = serializers.CharField(source="task.problem.slug")
    title = serializers.CharField(source="task.problem.title")
    points = serializers.FloatField(source="task.points")
    state = serializers.ChoiceField(TaskState.choices)
    submissions = serializers.IntegerField(help_text="How many of yours count.")


class ContestSummarySerializer(serializers.ModelSerializer):
    seat = serializers.SerializerMethodField()

    class Meta:
        model = Contest
        fields = ["id", "course", "kind", "title", "published", "opens_at", "due_at", "seat"]

    def seat_in(self, contest: Contest) -> Seat:
        return seat_of(self.context["request"].user, contest)

    @extend_schema_field(SeatSerializer)
    def get_seat(self, contest: Contest) -> dict[str, Any]:
        return SeatSerializer(self.seat_in(contest)).data


class ContestSerializer(ContestSummarySerializer):
    languages = serializers.ListField(child=serializers.CharField())
    tasks = serializers.SerializerMethodField(help_text="Empty until you may know them.")
    rules = serializers.SerializerMethodField()
    warnings = serializers.SerializerMethodField(help_text="For staff.")

    class Meta(ContestSummarySerializer.Meta):
        fields = ["id", "course", "kind", *SETTINGS, "released_at", "seat", "tasks", "rules", "warnings"]

    @extend_schema_field(OwnTaskSerializer(many=True))
    def get_tasks(self, contest: Contest) -> Any:
        return OwnTaskSerializer(own_tasks(self.context["request"].user, self.seat_in(contest)), many=True).data

    def get_rules(self, contest: Contest) -> list[str]:
        return rules_of(self.seat_in(contest))

    def get_warnings(self, contest: Contest) -> list[str]:
        return warnings_of(contest) if self.seat_in(contest).is_staff else []


class PickInput(serializers.Serializer):
    problem = serializers.SlugField()
    points = NumberField(required=False, help_text="100 unless given.")


class WorkInput(serializers.ModelSerializer):
    """A setting that the kind does not have is refused."""

    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        models.FloatField: NumberField,
        models.DateTimeField: MomentField,
    }

    languages = serializers.ListField(child=serializers.CharField(), required=False, max_length=100)
    tasks = PickInput(many=True, required=False, help_text="All of them, in order.")

    class Meta:
        model = Contest
        fields = [*SETTINGS, "tasks"]

    def to_internal_value(self, data: Any) -> Any:
        try:
            return super().to_internal_value(data)
        except serializers.ValidationError as error:
            errors = serializers.as_serializer_error(error)
            raise serializers.ValidationError({field: _messages(it) for field, it in errors.items()}) from None

    def validate_tasks(self, tasks: list[dict[str, Any]]) -> list[Pick]:
        if not all("problem" in task for task in tasks):  # a PATCH makes nested fields optional too
            raise serializers.ValidationError(_("Each needs a problem."))
        return [Pick(**task) for task in tasks]


class NewWorkInput(WorkInput):
    course = serializers.IntegerField(default=None, allow_null=True, help_text="Null for an open contest.")

    class Meta(WorkInput.Meta):
        fields = ["course", "kind", *WorkInput.Meta.fields]


def _messages(errors: Any) -> list[str]:
    """The errors of a list's items, flat, as every refusal has them."""
    if isinstance(errors, dict):
        return [f"{key}: {message}" for key, inner in errors.items() for message in _messages(inner)]
    return [errors] if isinstance(errors, str) else [message for inner in errors for message in _messages(inner)]
