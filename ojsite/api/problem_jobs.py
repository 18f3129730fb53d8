"""What the jobs that look into one problem share. Only its teachers may read them."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from ojsite.api.jobs import JobViewSet
from problems.models import Problem


class ProblemJobSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    status = serializers.CharField(help_text="`queued`, `running` or `done`.")
    created_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)
    problem = serializers.SlugField(source="problem.slug")
    stage = serializers.CharField()
    error = serializers.CharField(help_text="Why it was not finished.")
    outdated = serializers.BooleanField(help_text="The problem has changed since.")


class ProblemJobViewSet(JobViewSet):
    """A subclass's `queryset` only names the model."""

    queryset: QuerySet[Any]

    def get_queryset(self) -> QuerySet[Any]:
        jobs = self.queryset.model._default_manager
        return jobs.filter(problem__in=Problem.objects.managed_by(self.user)).select_related("problem")
