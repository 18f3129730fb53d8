"""`explanations/`, and the explanation routes under `submissions/`."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import exceptions, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from aiassist import actions, explaining, handover, hidden_lines, inquiry_words
from aiassist.diagnosis import Origin, Severity, shown_issue
from aiassist.evidence.findings import Ending, Experiment
from aiassist.knowledge.citing_explanations import citations_of
from aiassist.models import Explanation
from aiassist.opinion import complexity
from aiassist.policy import offers
from judge.engine.verdicts import Verdict
from judge.models import Submission
from ojsite.api.assist import AssistViewSet, StepsField
from ojsite.api.following import Followed
from ojsite.api.results import JOB_FIELDS
from ojsite.api.study.library_shapes import ExplainingCitationSerializer
from problems.models import Help


class IssueSerializer(serializers.Serializer):
    line = serializers.IntegerField(allow_null=True)
    severity = serializers.ChoiceField(list(Severity))
    message = serializers.CharField()
    hint = serializers.CharField()
    proved = serializers.BooleanField()
    proof = serializers.CharField(default="", help_text="What proved it.")
    origin = serializers.ChoiceField(list(Origin), allow_null=True)

    def to_representation(self, issue: dict[str, Any]) -> dict[str, Any]:
        return super().to_representation(shown_issue(issue))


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


class ComplexitySerializer(serializers.Serializer):
    notation = serializers.CharField(help_text="Such as O(n log n).")
    origin = serializers.ChoiceField([Origin.MODEL, Origin.EXPERIMENT], help_text="Estimated, or measured.")
    note = serializers.CharField()


class FixSerializer(serializers.Serializer):
    source = serializers.CharField(help_text="Your program with the edit.")  # type: ignore[assignment]


class ExplanationSerializer(StepsField):
    summary = serializers.SerializerMethodField()
    stage = serializers.SerializerMethodField()
    issues = IssueSerializer(source="all_issues", many=True, read_only=True)
    counterexample = CounterexampleSerializer(source="evidence.counterexample", read_only=True, allow_null=True)
    experiments = serializers.SerializerMethodField()
    evidence_notice = serializers.SerializerMethodField()
    hidden_lines_left = serializers.SerializerMethodField()
    offers_fix = serializers.SerializerMethodField()
    time_complexity = serializers.SerializerMethodField()
    space_complexity = serializers.SerializerMethodField()
    topics = serializers.ListField(child=serializers.CharField(), read_only=True, help_text="Names from `topics/`.")
    suggestions = serializers.ListField(child=serializers.CharField(), read_only=True)
    fix_note = serializers.SerializerMethodField(help_text="Why the model's claims are not proved.")
    citations = serializers.SerializerMethodField(help_text="Null until they are known, or if the search failed.")

    class Meta:
        model = Explanation
        fields = [*JOB_FIELDS, "submission", "summary", "written_by", "notice", "issues", "counterexample"]
        fields += ["stage", "experiments", "evidence_notice", "hidden_lines_left", "offers_fix"]
        fields += ["time_complexity", "space_complexity", "topics", "suggestions", "fix_note", "citations"]

    def get_summary(self, job: Explanation) -> str:
        return explaining.summary_of(job)

    def get_evidence_notice(self, job: Explanation) -> str:
        return inquiry_words.notice_of(job)

    def get_stage(self, job: Explanation) -> str:
        return inquiry_words.stage_of(job)

    @extend_schema_field(ExperimentSerializer(many=True))
    def get_experiments(self, job: Explanation) -> list[dict[str, str]]:
        return inquiry_words.experiments_of(job)

    @extend_schema_field(ComplexitySerializer(allow_null=True))
    def get_time_complexity(self, job: Explanation) -> dict[str, str] | None:
        growth = job.evidence and job.evidence.growth
        return complexity.measured(growth) if growth else complexity.estimated(job.time_complexity)

    @extend_schema_field(ComplexitySerializer(allow_null=True))
    def get_space_complexity(self, job: Explanation) -> dict[str, str] | None:
        return complexity.estimated(job.space_complexity)

    @extend_schema_field(serializers.ListSerializer(child=ExplainingCitationSerializer(), allow_null=True))
    def get_citations(self, job: Explanation) -> list[dict[str, Any]] | None:
        return citations_of(job)

    def get_fix_note(self, job: Explanation) -> str:
        return inquiry_words.fix_note_of(job)

    def get_hidden_lines_left(self, job: Explanation) -> int | None:
        return hidden_lines.left_today(job.user, job.submission.problem)

    def get_offers_fix(self, job: Explanation) -> bool:
        return bool(job.fix) and Help.FULL in offers(job.user, job.submission.problem).levels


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
            raise exceptions.NotFound(_("No line of this program has been proved, so there is no fix to show."))
        return Response({"source": source})

    @classmethod
    def serving(cls, request: Request) -> "ExplanationViewSet":
        """For the routes that reach an explanation through its submission."""
        return cls(request=request, format_kwarg=None)

    def find(self, submission: Submission) -> Explanation:
        if job := actions.find_explanation(self.user, submission):
            return job
        raise exceptions.NotFound(
            _("You have no explanation of this submission's present verdict. POST to ask for one.")
        )

    def follow_verdict(self, submission_id: int) -> Followed | None:
        """The explanation that the user asked for on submitting, if they did and may have it."""
        submission = Submission.objects.filter(pk=submission_id, user=self.user, explain=True).first()
        try:
            job = submission and actions.find_explanation(self.user, submission)
        except PermissionDenied:
            return None
        return self.follow(job) if job else None
