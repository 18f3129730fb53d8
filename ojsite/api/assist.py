"""What the routes of AI help share."""

from dataclasses import replace
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import exceptions, serializers
from rest_framework.request import Request

from aiassist.trace_reading import steps_of
from aiassist.visibility import why_withheld
from judge.queue.job import Job
from ojsite.api.following import Followed
from ojsite.api.steps import SteppedViewSet, StepSerializer


class StepsField(serializers.ModelSerializer):
    """Adds `steps` to a job's state. Name it first among the bases; `Meta.fields` need not list the field."""

    steps = serializers.SerializerMethodField()

    def get_field_names(self, declared_fields: Any, info: Any) -> list[str]:
        return list(dict.fromkeys([*super().get_field_names(declared_fields, info), "steps"]))

    @extend_schema_field(StepSerializer(many=True))
    def get_steps(self, job: Job) -> Any:
        return StepSerializer(steps_of(job), many=True).data


class AssistViewSet(SteppedViewSet):
    """The help rule is applied at every read, so what a teacher takes back is gone from old answers too."""

    def check_object_permissions(self, request: Request, job: Any) -> None:
        if reason := self.why_withheld(job):
            raise exceptions.PermissionDenied(reason)
        self.catch_up(job)

    def why_withheld(self, job: Any) -> str:
        return why_withheld(job)

    def catch_up(self, job: Any) -> None:
        """Called before each read."""

    def follow(self, job: Any) -> Followed:
        def read() -> dict[str, Any] | None:
            if not (present := self.get_queryset().filter(pk=job.pk).first()) or self.why_withheld(present):
                return None
            self.catch_up(present)
            return self.get_serializer(present).data

        return replace(super().follow(job), read=read, catches_up=True)
