"""`operations/`: how the site is doing."""

from typing import cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from ojsite.operations.readings import MOST_ERRORS_COUNTED, MOST_ERRORS_SHOWN, operations


class ConcernSerializer(serializers.Serializer):
    cause = serializers.CharField()
    cure = serializers.CharField()
    grave = serializers.BooleanField(help_text="Jobs are not getting done, or soon will not be.")


class TimeSpreadSerializer(serializers.Serializer):
    median_seconds = serializers.FloatField()
    p95_seconds = serializers.FloatField()


class BacklogSerializer(serializers.Serializer):
    queue = serializers.CharField(help_text="judge or ai.")
    priority = serializers.CharField(help_text="The class: sitting, live or background.")
    queued = serializers.IntegerField()
    running = serializers.IntegerField()
    oldest_wait_seconds = serializers.FloatField()
    measured = serializers.IntegerField(help_text="The jobs of the last 15 minutes behind `wait` and `work`.")
    wait = TimeSpreadSerializer(allow_null=True)
    work = TimeSpreadSerializer(allow_null=True)


class WorkerStateSerializer(serializers.Serializer):
    name = serializers.CharField()
    queue = serializers.CharField()
    state = serializers.CharField(help_text="working, troubled, silent or stopped.")
    version = serializers.CharField()
    slots = serializers.IntegerField()
    busy = serializers.IntegerField()
    seen_seconds_ago = serializers.FloatField()
    trouble = serializers.CharField(allow_blank=True)
    languages = serializers.ListField(child=serializers.CharField())


class FailedSubmissionSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    url = serializers.CharField(help_text="Its page in the admin.")
    problem = serializers.CharField(help_text="The title.")
    language = serializers.CharField()
    finished_at = serializers.DateTimeField()
    cause = serializers.CharField(allow_blank=True)


class ModelUseSerializer(serializers.Serializer):
    configured = serializers.BooleanField()
    requests = serializers.IntegerField()
    tokens = serializers.IntegerField()
    request_cap = serializers.IntegerField(allow_null=True, help_text="Null where limits are off.")
    token_cap = serializers.IntegerField(allow_null=True)


class DiskSerializer(serializers.Serializer):
    free_bytes = serializers.IntegerField()
    total_bytes = serializers.IntegerField()


class OperationsSerializer(serializers.Serializer):
    well = serializers.BooleanField()
    summary = serializers.CharField(help_text="One sentence.")
    concerns = ConcernSerializer(many=True, help_text="The gravest first.")
    read_at = serializers.DateTimeField()
    queues = BacklogSerializer(many=True)
    workers = WorkerStateSerializer(many=True)
    recent_system_errors = serializers.IntegerField(help_text=f"In 15 minutes; counted up to {MOST_ERRORS_COUNTED}.")
    system_errors = FailedSubmissionSerializer(many=True, help_text=f"The last {MOST_ERRORS_SHOWN} of a week.")
    model_use = ModelUseSerializer(help_text="Today's.")
    disk = DiskSerializer(help_text="That of the data folder.")


class OperationsView(APIView):
    @extend_schema(responses=OperationsSerializer)
    def get(self, request: Request) -> Response:
        """Queues, workers, system errors, model use and disk room. For superusers."""
        return Response(OperationsSerializer(operations(cast(User, request.user))).data)
