"""`referrals/`: unsolved cases that students have sent to a problem's owner."""

from typing import Any, cast

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import exceptions, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from aiassist import referring
from aiassist.models import Referral, Solve
from ojsite.api.attempts import AttemptSerializer, shown_attempts
from ojsite.api.inputs import TextField
from problems.statements import render_statement


class ReferralInput(serializers.Serializer):
    solve = serializers.IntegerField(min_value=1, max_value=2**63 - 1, help_text="Yours, and not solved.")
    question = TextField(help_text=f"Plain text, up to {referring.QUESTION_LIMIT_KB} KiB.")
    source = TextField(default="", help_text="Your program; by default, the one that the solve started from.")  # type: ignore[assignment]


class ReferralAnswerInput(serializers.Serializer):
    answer = TextField(help_text=f"Markdown, up to {referring.ANSWER_LIMIT_KB} KiB.")


class ReferralSummarySerializer(serializers.ModelSerializer):
    user = serializers.CharField(source="solve.user.username")
    problem = serializers.SlugField(source="solve.problem.slug")
    answer_html = serializers.SerializerMethodField()
    answered_by = serializers.CharField(source="answered_by.username", allow_null=True)

    class Meta:
        model = Referral
        fields = ["id", "solve", "user", "problem", "created_at", "question"]
        fields += ["answer", "answer_html", "answered_by", "answered_at"]

    def get_answer_html(self, referral: Referral) -> str:
        return render_statement(referral.answer)


class ReferralSerializer(ReferralSummarySerializer):
    language = serializers.CharField(source="solve.language")
    attempts = serializers.SerializerMethodField()

    class Meta(ReferralSummarySerializer.Meta):
        fields = [*ReferralSummarySerializer.Meta.fields, "language", "source", "attempts"]

    @extend_schema_field(AttemptSerializer(many=True))
    def get_attempts(self, referral: Referral) -> Any:
        return shown_attempts(referring.attempts_for(self.context["request"].user, referral))


class ReferralFilter(filters.FilterSet):
    problem = filters.CharFilter("solve__problem__slug")
    user = filters.CharFilter("solve__user__username")
    open = filters.BooleanFilter("answered_at", "isnull")


class ReferralViewSet(viewsets.ReadOnlyModelViewSet):
    """The cases that you have sent and, for a teacher, those on your problems. The newest is first."""

    queryset = Referral.objects.none()
    filterset_class = ReferralFilter
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Referral]:
        visible = Referral.objects.visible_to(self.request.user)
        rows = visible.select_related("solve__user", "solve__problem", "answered_by")
        long = ("source", "solve__draft", "solve__attempts", "solve__problem__statement", "solve__problem__editorial")
        return rows.defer(*long) if self.action == "list" else rows

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return ReferralSummarySerializer if self.action == "list" else ReferralSerializer

    @extend_schema(request=ReferralInput)
    def create(self, request: Request) -> Response:
        """Send an unsolved solve, with a question, to the problem's owner. Each can be sent once."""
        user, given = cast(User, request.user), _read(ReferralInput, request)
        if not (job := Solve.objects.filter(user=user, pk=given.pop("solve")).first()):
            raise exceptions.ValidationError({"solve": _("You have no such solve.")})
        return Response(self.get_serializer(referring.refer(user, job, **given)).data, 201)

    @extend_schema(request=ReferralAnswerInput)
    @action(detail=True, methods=["post"])
    def answer(self, request: Request, pk: str) -> Response:
        """For the problem's teachers. It replaces an earlier answer."""
        answered = referring.answer(cast(User, request.user), self.get_object(), **_read(ReferralAnswerInput, request))
        return Response(self.get_serializer(answered).data)


def _read(shape: type[serializers.Serializer], request: Request) -> dict[str, Any]:
    given = shape(data=request.data)
    given.is_valid(raise_exception=True)
    return given.validated_data
