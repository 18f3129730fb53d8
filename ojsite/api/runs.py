"""`runs/`, `trials/` and `scans/`: trying a program without submitting it."""

from django.db.models import Q, QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Task
from contests.standpoint import standpoint_of
from judge import actions
from judge.engine.screening import Risk
from judge.models import Run, Trial
from ojsite.api.inputs import ProblemField, ProgramInput, TextField
from ojsite.api.jobs import WAIT, JobViewSet
from ojsite.api.results import FindingSerializer, RunSerializer, TrialSerializer


class RunInput(ProgramInput):
    stdin = TextField(default="", help_text="Up to 4 MiB.")
    problem = ProblemField(required=False, allow_null=True, help_text="Use this problem's limits.")


class RunViewSet(JobViewSet):
    """Run a program on your own input. AC means that it ended normally."""

    queryset = Run.objects.none()
    serializer_class = RunSerializer

    def get_queryset(self) -> QuerySet[Run]:
        own = Run.objects.filter(user=self.user).defer("stdin", "source")
        # What an earlier run printed could be notes.
        return own.filter(created_at__gte=since) if (since := standpoint_of(self.user).sitting_since) else own

    @extend_schema(request=RunInput, parameters=[WAIT])
    def create(self, request: Request) -> HttpResponseBase:
        return self.reply(actions.run(self.user, **self.read_input(RunInput)), 201)


class TrialInput(ProgramInput):
    problem = ProblemField()


class TrialViewSet(JobViewSet):
    """Judge a program on a problem's samples. It does not count as a submission."""

    queryset = Trial.objects.none()
    serializer_class = TrialSerializer

    def get_queryset(self) -> QuerySet[Trial]:
        # An experiment holds a model's solution, which only the help rules may hand out.
        trials = Trial.objects.visible_to(self.user).filter(purpose=Trial.Purpose.SAMPLES)
        # A try at set work is not for whoever wrote the problem, who may even have to solve it too.
        trials = trials.filter(Q(user=self.user) | ~Q(problem__in=Task.objects.values("problem")))
        return trials.select_related("problem", "user")

    @extend_schema(request=TrialInput, parameters=[WAIT])
    def create(self, request: Request) -> HttpResponseBase:
        return self.reply(actions.try_samples(self.user, **self.read_input(TrialInput)), 201)


class ScanSerializer(serializers.Serializer):
    risk = serializers.ChoiceField(list(Risk))
    findings = FindingSerializer(many=True)


class ScanViewSet(viewsets.ViewSet):
    """Ask the guard about a program, without running it."""

    throttle_scope = "scans"

    @extend_schema(request=ProgramInput, responses={200: ScanSerializer})
    def create(self, request: Request) -> Response:
        given = ProgramInput(data=request.data)
        given.is_valid(raise_exception=True)
        screening = actions.scan(**given.validated_data)
        return Response(ScanSerializer(screening).data)
