"""`replays/`: what a change would do. `submissions/ID/earlier-verdicts/`: what changes and rejudges have done."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from judge.models import EarlierVerdict, Submission
from ojsite.api.jobs import JobViewSet
from teaching.models.changes import Change, Replay
from teaching.replay import reports


class MarkSerializer(serializers.Serializer):
    verdict = serializers.CharField()
    score = serializers.FloatField(allow_null=True)
    max_score = serializers.FloatField()


class MovedSubmissionSerializer(serializers.Serializer):
    submission = serializers.IntegerField()
    user = serializers.CharField()
    contest = serializers.IntegerField(allow_null=True)
    before = MarkSerializer()
    after = MarkSerializer()
    cause = serializers.CharField(
        help_text="`change`; `older` where it was last judged on an earlier version; or `timing`, which is not applied."
    )
    fault = serializers.CharField(help_text="How the problem's own code failed on it.")


class MovedGradeSerializer(serializers.Serializer):
    user = serializers.CharField(allow_null=True)
    contest = serializers.IntegerField()
    before = serializers.FloatField()
    after = serializers.FloatField()


class ReplayedSolutionSerializer(serializers.Serializer):
    name = serializers.CharField()
    as_labelled = serializers.BooleanField()
    told = serializers.CharField()
    fault = serializers.CharField()


class ReplayResultSerializer(serializers.Serializer):
    submissions = serializers.IntegerField(help_text="How many were replayed.")
    programs_run = serializers.IntegerField(help_text="For the other programs, earlier results told everything.")
    changed = serializers.IntegerField(help_text="Of the submissions that you manage.")
    by_timing = serializers.IntegerField(help_text="They differ, and would stay as they are.")
    grades_changed = serializers.IntegerField()
    others_affected = serializers.IntegerField(help_text="Other teachers' or archived, which would stay as they are.")
    solutions = ReplayedSolutionSerializer(many=True)


class ReplaySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    status = serializers.CharField(help_text="`queued`, `running` or `done`.")
    created_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)
    change = serializers.IntegerField(source="change_id")
    stage = serializers.CharField()
    error = serializers.CharField(help_text="Why it was not finished.")
    programs = serializers.IntegerField(allow_null=True)
    programs_done = serializers.IntegerField()
    content_hash = serializers.CharField(help_text="Empty until there is a result.")
    result = ReplayResultSerializer(allow_null=True)

    def to_representation(self, replay: Replay) -> dict[str, Any]:
        result = None
        if report := reports.report_for(replay, self.context["request"].user):
            counts = {
                "changed": len(report.moves),
                "by_timing": len(report.noisy),
                "grades_changed": len(report.grades),
            }
            result = vars(report) | counts
        return super().to_representation(
            vars(replay) | {"result": result, "stage": _(replay.stage), "error": _(replay.error)}
        )


class ReplayViewSet(JobViewSet):
    """For the problem's teachers. Each sees by name only the submissions and grades that they manage."""

    queryset = Replay.objects.none()
    serializer_class = ReplaySerializer

    def get_queryset(self) -> QuerySet[Replay]:
        return Replay.objects.filter(change__in=Change.objects.visible_to(self.user))

    @extend_schema(responses=MovedSubmissionSerializer(many=True))
    @action(detail=True)
    def submissions(self, request: Request, pk: str) -> Response:
        """Those whose verdict or score came out differently."""
        report = reports.report_for(self.get_object(), self.user)
        return self._page(
            [*report.moves, *report.noisy] if report else [], reports.named_moves, MovedSubmissionSerializer
        )

    @extend_schema(responses=MovedGradeSerializer(many=True))
    @action(detail=True)
    def grades(self, request: Request, pk: str) -> Response:
        """The totals that would change, by work and student."""
        report = reports.report_for(self.get_object(), self.user)
        return self._page(report.grades if report else [], reports.named_grades, MovedGradeSerializer)

    def _page(self, rows: Any, named: Callable[[Any], Any], shape: type[serializers.Serializer]) -> Response:
        return self.get_paginated_response(shape(named(self.paginate_queryset(rows)), many=True).data)


class EarlierVerdictSerializer(MarkSerializer):
    problem_version = serializers.CharField()
    judged_at = serializers.DateTimeField(allow_null=True)
    replaced_at = serializers.DateTimeField()
    replaced_by = serializers.CharField(source="replaced_by_name")
    reason = serializers.CharField(source="reason_in_words")


class EarlierVerdictViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    """The latest first. There are none while the submission's result is withheld."""

    queryset = EarlierVerdict.objects.none()
    serializer_class = EarlierVerdictSerializer

    def get_queryset(self) -> QuerySet[EarlierVerdict]:
        submission = get_object_or_404(Submission.objects.visible_to(self.request.user), pk=self.kwargs["submission"])
        return submission.earlier_verdicts.visible_to(self.request.user)
