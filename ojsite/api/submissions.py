"""`submissions/`"""

from typing import Any
from urllib.parse import unquote

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins, renderers, serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from aiassist.actions import explain
from contests.standpoint import as_at
from judge import actions
from judge.listing import Listing
from judge.models import Submission, SubmissionQuerySet
from judge.queue.job import Status
from judge.receipts import submit_once
from judge.reports import as_seen_by
from ojsite.api import idempotency
from ojsite.api.explanations import ExplanationSerializer, ExplanationViewSet
from ojsite.api.following import Followed, event_stream
from ojsite.api.inputs import ContestField, ProblemField, ProgramInput
from ojsite.api.jobs import RESUME, WAIT, EventStreamRenderer, JobViewSet
from ojsite.api.results import SubmissionSerializer, SubmissionSummarySerializer


class SubmissionInput(ProgramInput):
    problem = ProblemField()
    explain = serializers.BooleanField(default=False, help_text="The explanation then follows in `events/`.")
    contest = ContestField(required=False, allow_null=True, help_text="Only where the problem is in two open ones.")


class RejudgeInput(serializers.Serializer):
    reason = serializers.CharField(default="", allow_blank=True, help_text="The student reads it.")


class SubmissionFilter(filters.FilterSet):
    problem = filters.CharFilter("problem__slug")
    user = filters.CharFilter("user__username")
    contest = filters.NumberFilter("contest", min_value=1, max_value=2**63 - 1, decimal_places=0)
    status = filters.ChoiceFilter(choices=Status.choices, method="by_status")

    class Meta:
        model = Submission
        fields = ["problem", "user", "language", "verdict", "status", "contest"]

    def by_status(self, submissions: SubmissionQuerySet, name: str, status: str) -> QuerySet[Submission]:
        return submissions.with_status(status)

    def filter_queryset(self, submissions: SubmissionQuerySet) -> QuerySet[Submission]:
        if self.form.cleaned_data.get("verdict") or self.form.cleaned_data.get("status"):
            submissions = submissions.with_open_results(self.request.user)
        return super().filter_queryset(submissions)


class SubmissionViewSet(mixins.ListModelMixin, JobViewSet):
    """Your submissions and, for staff, those to their courses and the practice on their problems."""

    queryset = Submission.objects.none()
    filterset_class = SubmissionFilter

    def get_queryset(self) -> QuerySet[Submission]:
        return Submission.objects.visible_to(self.user).select_related("problem", "user")

    def paginate_queryset(self, found: Any) -> Any:
        heavy = "source", "results", "findings", "message", "problem__statement", "problem__editorial"
        listing: Any = Listing(found, self.user, Submission.objects.select_related("problem", "user").defer(*heavy))
        return super().paginate_queryset(listing)

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return SubmissionSummarySerializer if self.action == "list" else SubmissionSerializer

    @extend_schema(request=SubmissionInput, parameters=[WAIT, idempotency.PARAMETER])
    def create(self, request: Request) -> HttpResponseBase:
        self._check_sender()
        receipt = idempotency.receipt_of(request)

        def submit() -> Submission:
            with as_at(self.user, getattr(request, "arrived_at", None)):
                return actions.submit(self.user, **self.read_input(SubmissionInput), receipt=receipt)

        return self.reply(submit_once(self.user, receipt, submit) if receipt else submit(), 201)

    @extend_schema(request=RejudgeInput, parameters=[WAIT])
    @action(detail=True, methods=["post"])
    def rejudge(self, request: Request, pk: str) -> HttpResponseBase:
        """Judge it again on the problem's present tests. Its verdict stays on record."""
        row = Submission.objects.filter(pk=self.get_object().pk)
        if not actions.rejudge(self.user, row, **self.read_input(RejudgeInput)):
            raise exceptions.PermissionDenied(_("Only its teacher may have a submission judged again."))
        return self.reply(self.get_object())

    @extend_schema(request=None, parameters=[WAIT], responses=ExplanationSerializer)
    @action(detail=True, methods=["get", "post"])
    def explanation(self, request: Request, pk: str) -> HttpResponseBase:
        """POST asks why the submission got its verdict, and reuses an answer that still holds. GET reads it again."""
        view, submission = ExplanationViewSet.serving(request), self.get_object()
        return view.reply(explain(self.user, submission) if request.method == "POST" else view.find(submission))

    @extend_schema(parameters=RESUME, responses={(200, "text/event-stream"): OpenApiTypes.STR})
    @action(detail=True, url_path="explanation/events", renderer_classes=[renderers.JSONRenderer, EventStreamRenderer])
    def explanation_events(self, request: Request, pk: str) -> HttpResponseBase:
        """Server-sent events of your explanation of this submission."""
        view = ExplanationViewSet.serving(request)
        return event_stream(request, view.follow(view.find(self.get_object())))

    def reply(self, job: Any, status: int = 200) -> HttpResponseBase:
        return super().reply(as_seen_by(job, self.user), status)  # how long a withheld one takes would tell too

    def sequel(self, job: Submission) -> Followed | None:
        return ExplanationViewSet.serving(self.request).follow_verdict(job.pk) if job.explain else None

    def _check_sender(self) -> None:
        """A page names the user that it was made for, as its browser may since have signed in as another."""
        if unquote(self.request.headers.get("Assay-User", "")) not in ("", self.user.get_username()):
            raise exceptions.NotAuthenticated
