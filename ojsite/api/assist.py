"""`explanations/` and `solves/`, and the explanation routes under `submissions/`."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Max, QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import exceptions, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from aiassist import actions, handover, hidden_lines, inquiry_words
from aiassist.diagnosis import Origin, Severity
from aiassist.evidence.findings import Ending, Experiment
from aiassist.models import Explanation, Solve
from aiassist.policy import LEVELS, offers
from aiassist.visibility import why_withheld
from judge.engine.verdicts import Verdict
from judge.models import Submission
from ojsite.api.following import Followed
from ojsite.api.inputs import ProblemField, ProgramInput, TextField
from ojsite.api.jobs import WAIT, JobViewSet
from ojsite.api.results import JOB_FIELDS
from problems.models import Help
from problems.statements import render_statement


class AssistViewSet(JobViewSet):
    """The help rule is applied at every read, so what a teacher takes back is gone from old answers too."""

    def check_object_permissions(self, request: Request, job: Any) -> None:
        if reason := why_withheld(job):
            raise exceptions.PermissionDenied(reason)
        self.catch_up(job)

    def catch_up(self, job: Any) -> None:
        """Called before each read."""

    def follow(self, job: Any) -> Followed:
        def read() -> dict[str, Any] | None:
            if not (present := self.get_queryset().filter(pk=job.pk).first()) or why_withheld(present):
                return None
            self.catch_up(present)
            return self.get_serializer(present).data

        return replace(super().follow(job), read=read)


class IssueSerializer(serializers.Serializer):
    line = serializers.IntegerField(allow_null=True)
    severity = serializers.ChoiceField(list(Severity))
    message = serializers.CharField()
    hint = serializers.CharField()
    proved = serializers.BooleanField()
    proof = serializers.CharField(default="", help_text="What proved it.")
    origin = serializers.ChoiceField(list(Origin), allow_null=True)


class CounterexampleSerializer(serializers.Serializer):
    input = serializers.CharField()
    expected = serializers.CharField()
    output = serializers.CharField()
    verdict = serializers.ChoiceField(list(Verdict))
    validated = serializers.BooleanField(help_text="Whether the problem's validator accepts the input.")


class ExperimentSerializer(serializers.Serializer):
    name = serializers.ChoiceField(list(Experiment))
    ending = serializers.ChoiceField(list(Ending))
    note = serializers.CharField()


class FixSerializer(serializers.Serializer):
    source = serializers.CharField(help_text="Your program with the edit.")  # type: ignore[assignment]


class ExplanationSerializer(serializers.ModelSerializer):
    stage = serializers.SerializerMethodField()
    issues = IssueSerializer(source="all_issues", many=True, read_only=True)
    counterexample = CounterexampleSerializer(source="evidence.counterexample", read_only=True, allow_null=True)
    experiments = serializers.SerializerMethodField()
    evidence_notice = serializers.CharField(source="evidence.notice", default="", read_only=True)
    hidden_lines_left = serializers.SerializerMethodField()
    offers_fix = serializers.SerializerMethodField()

    class Meta:
        model = Explanation
        fields = [*JOB_FIELDS, "submission", "summary", "written_by", "notice", "issues", "counterexample"]
        fields += ["stage", "experiments", "evidence_notice", "hidden_lines_left", "offers_fix"]

    def get_stage(self, job: Explanation) -> str:
        return inquiry_words.stage_of(job)

    @extend_schema_field(ExperimentSerializer(many=True))
    def get_experiments(self, job: Explanation) -> list[dict[str, str]]:
        return inquiry_words.experiments_of(job)

    def get_hidden_lines_left(self, job: Explanation) -> int | None:
        return hidden_lines.left_today(job.user, job.submission.problem)

    def get_offers_fix(self, job: Explanation) -> bool:
        proved = bool(job.evidence and job.evidence.mended_source)
        return proved and Help.FULL in offers(job.user, job.submission.problem).levels


class ExplanationViewSet(AssistViewSet):
    """Your explanations. Ask for one at `submissions/ID/explanation/`."""

    queryset = Explanation.objects.none()
    serializer_class = ExplanationSerializer

    def get_queryset(self) -> QuerySet[Explanation]:
        own = Explanation.objects.filter(user=self.user, submission__in=Submission.objects.visible_to(self.user))
        return own.select_related("user", "submission__problem", "inquiry")

    def catch_up(self, job: Explanation) -> None:
        handover.go_on_if_overdue(job)

    @extend_schema(request=None, responses=FixSerializer)
    @action(detail=True, methods=["post"])
    def fix(self, request: Request, pk: str) -> Response:
        """The edit that proved a line, where the teacher allows full solutions."""
        if not (source := actions.reveal_fix(self.get_object())):
            raise exceptions.NotFound("No line of this program has been proved, so there is no fix to show.")
        return Response({"source": source})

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
