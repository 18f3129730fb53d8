"""`verifications/`: a problem's validators and solutions, each on every test."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from authoring.models import Verification
from authoring.verifying.grid import Grid, Row
from authoring.verifying.jobs import is_outdated, verify
from authoring.verifying.remarks import has_errors, remarks_on
from ojsite.api.inputs import ProblemField
from ojsite.api.jobs import WAIT
from ojsite.api.problem_jobs import ProblemJobSerializer, ProblemJobViewSet


class VerificationInput(serializers.Serializer):
    problem = ProblemField()


class RemarkSerializer(serializers.Serializer):
    level = serializers.CharField(help_text="`error` or `warning`.")
    message = serializers.CharField()
    detail = serializers.CharField(help_text="A program's own words.")


class VerifiedTestSerializer(serializers.Serializer):
    name = serializers.CharField()
    group = serializers.CharField()
    sample = serializers.BooleanField()


class InspectionSerializer(serializers.Serializer):
    name = serializers.CharField()
    role = serializers.CharField()
    objections = serializers.DictField(child=serializers.CharField(), help_text="By the test's index, from 0.")
    fault = serializers.CharField(help_text="Why it cannot be run.")


class VerifiedGroupSerializer(serializers.Serializer):
    name = serializers.CharField()
    points = serializers.FloatField()
    score = serializers.FloatField()
    verdict = serializers.CharField(allow_null=True)


class VerifiedSolutionSerializer(serializers.Serializer):
    name = serializers.CharField()
    language = serializers.CharField()
    expected = serializers.CharField()
    verdict = serializers.CharField(allow_null=True, help_text="What it would get as a submission.")
    as_labelled = serializers.BooleanField(allow_null=True)
    score = serializers.FloatField(allow_null=True)
    max_score = serializers.FloatField()
    groups = VerifiedGroupSerializer(many=True)
    message = serializers.CharField()
    limits_ms = serializers.DictField(child=serializers.IntegerField(), help_text="By the test's group.")
    verdicts = serializers.SerializerMethodField(help_text="In the order of `tests`.")
    times_ms = serializers.SerializerMethodField()

    def get_verdicts(self, row: Row) -> list[str]:
        return [cell.verdict for cell in row.cells]

    def get_times_ms(self, row: Row) -> list[int]:
        return [cell.time_ms for cell in row.cells]


class VerificationSerializer(ProblemJobSerializer):
    passed = serializers.BooleanField(allow_null=True, help_text="Once it is done: finished, and with no error.")
    runs = serializers.IntegerField(source="grid.runs")
    runs_done = serializers.IntegerField(source="grid.runs_done")
    remarks = RemarkSerializer(many=True)
    tests = VerifiedTestSerializer(many=True, source="grid.tests")
    inspections = InspectionSerializer(many=True, source="grid.inspections")
    solutions = VerifiedSolutionSerializer(many=True, source="grid.solutions")

    def to_representation(self, job: Verification) -> dict[str, Any]:
        remarks = remarks_on(grid := Grid.model_validate(job.grid))
        passed = not (job.error or has_errors(remarks)) if job.done else None
        found = {"problem": job.problem, "grid": grid, "remarks": remarks, "passed": passed}
        return super().to_representation(vars(job) | found | {"outdated": is_outdated(job)})


class VerificationViewSet(ProblemJobViewSet):
    """Run a problem's validators and solutions on every test. For the problem's teachers."""

    queryset = Verification.objects.none()
    serializer_class = VerificationSerializer

    @extend_schema(request=VerificationInput, parameters=[WAIT])
    def create(self, request: Request) -> HttpResponseBase:
        return self.reply(verify(self.user, **self.read_input(VerificationInput)), 201)
