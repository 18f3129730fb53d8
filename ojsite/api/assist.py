"""`explanations/` and `solves/`, and the explanation routes under `submissions/`."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Max, QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request

from aiassist import actions
from aiassist.diagnosis import Severity
from aiassist.models import Explanation, Solve
from aiassist.policy import LEVELS
from aiassist.visibility import why_withheld
from judge.engine.verdicts import Verdict
from judge.models import Submission
from ojsite.api.following import Followed
from ojsite.api.inputs import ProblemField, ProgramInput, TextField
from ojsite.api.jobs import WAIT, JobViewSet
from ojsite.api.results import JOB_FIELDS
from problems.statements import render_statement


class AssistViewSet(JobViewSet):
    """The help rule is applied at every read, so what a teacher takes back is gone from old answers too."""

    def check_object_permissions(self, request: Request, job: Any) -> None:
        if reason := why_withheld(job):
            raise exceptions.PermissionDenied(reason)

    def follow(self, job: Any) -> Followed:
        def read() -> dict[str, Any] | None:
            present = self.get_queryset().filter(pk=job.pk).first()
            return self.get_serializer(present).data if present and not why_withheld(present) else None

        return replace(super().follow(job), read=read)


class IssueSerializer(serializers.Serializer):
    line = serializers.IntegerField(allow_null=True)
    severity = serializers.ChoiceField(list(Severity))
    message = serializers.CharField()
    hint = serializers.CharField()
    proved = serializers.BooleanField()


class ExplanationSerializer(serializers.ModelSerializer):
    issues = IssueSerializer(many=True, read_only=True)
    counterexample = serializers.DictField(read_only=True, allow_null=True)

    class Meta:
        model = Explanation
        fields = [*JOB_FIELDS, "submission", "summary", "written_by", "notice", "issues", "counterexample"]


class ExplanationViewSet(AssistViewSet):
    """Your explanations. Ask for one at `submissions/ID/explanation/`."""

    queryset = Explanation.objects.none()
    serializer_class = ExplanationSerializer

    def get_queryset(self) -> QuerySet[Explanation]:
        own = Explanation.objects.filter(user=self.user, submission__in=Submission.objects.visible_to(self.user))
        return own.select_related("user", "submission__problem")

    @classmethod
    def serving(cls, request: Request) -> "ExplanationViewSet":
        """For the routes that reach an explanation through its submission."""
        return cls(request=request, format_kwarg=None)

    def find(self, submission: Submission) -> Explanation:
        if job := actions.find_explanation(self.user, submission):
            return job
        raise exceptions.NotFound("You have no explanation of this submission's present verdict. POST to ask for one.")

    def follow_verdict(self, submission_id: int) -> Followed | None:
        """The explanation that the user asked for on submitting, if they did and may have it."""
        submission = Submission.objects.filter(pk=submission_id, user=self.user, explain=True).first()
        try:
            job = submission and actions.find_explanation(self.user, submission)
        except PermissionDenied:
            return None
        return self.follow(job) if job else None


class SolveInput(ProgramInput):
    problem = ProblemField()
    level = serializers.CharField(help_text=f"One of: {', '.join(LEVELS)}.")
    source = TextField(default="", help_text="Your draft, for a better hint.")


class SolveSearch(serializers.Serializer):
    problem = ProblemField()
    latest = serializers.BooleanField(default=False, help_text="Only the newest of each level.")


class AttemptSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    verdict = serializers.ChoiceField(list(Verdict), allow_null=True)
    source = serializers.CharField()  # type: ignore[assignment]
    feedback = serializers.CharField()


class SolveSerializer(serializers.ModelSerializer):
    problem: Any = serializers.SlugRelatedField(slug_field="slug", read_only=True)
    text_html = serializers.SerializerMethodField()
    attempts = AttemptSerializer(many=True, read_only=True)

    class Meta:
        model = Solve
        fields = [*JOB_FIELDS, "problem", "language", "level", "stage", "text", "text_html", "solved", "source"]
        fields += ["error", "attempts"]

    def get_text_html(self, job: Solve) -> str:
        return render_statement(job.text)


class SolveViewSet(AssistViewSet):
    """A model's hint, its approach, or its program judged in up to three attempts. It is never your submission."""

    queryset = Solve.objects.none()
    serializer_class = SolveSerializer

    def get_queryset(self) -> QuerySet[Solve]:
        return Solve.objects.filter(user=self.user).select_related("user", "problem")

    @extend_schema(request=SolveInput, parameters=[WAIT])
    def create(self, request: Request) -> HttpResponseBase:
        return self.reply(actions.solve(self.user, **self.read_input(SolveInput)), 201)

    @extend_schema(parameters=[SolveSearch])
    def list(self, request: Request) -> HttpResponseBase:
        """Your solves for one problem, newest first, without those that you may no longer read."""
        search = SolveSearch(data=request.query_params.dict(), context=self.get_serializer_context())
        search.is_valid(raise_exception=True)
        own = self.get_queryset().filter(problem=search.validated_data["problem"])
        if search.validated_data["latest"]:
            own = own.filter(pk__in=own.order_by().values("level").annotate(newest=Max("pk")).values("newest"))
        page = self.paginate_queryset([job for job in own if not why_withheld(job)])
        return self.get_paginated_response(self.get_serializer(page, many=True).data)
