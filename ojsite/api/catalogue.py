"""`problems/` and `languages/`: what anyone may read."""

from copy import copy
from typing import Any

from django.db.models import QuerySet
from django.utils.functional import cached_property
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field, extend_schema_view
from rest_framework import permissions, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from aiassist.policy import help_level_of
from judge.availability import offered_languages
from judge.progress import with_progress
from ojsite.api.parsing import parameter
from ojsite.kinds import Kind, terms_of
from ojsite.placing import VeiledFilter, placing_of, veiled_problems
from problems.models import Problem
from problems.samples import samples_of
from problems.search import in_list_order

CONTEST = OpenApiParameter("contest", int, description="Chooses between open pieces of work that hold the problem.")


class ProblemSummarySerializer(serializers.ModelSerializer):
    tags: Any = serializers.SlugRelatedField(slug_field="topic", many=True, read_only=True)
    solved = serializers.BooleanField(read_only=True)
    attempted = serializers.BooleanField(read_only=True)

    class Meta:
        model = Problem
        fields = ["slug", "title", "tags", "difficulty", "published", "solved", "attempted"]

    @cached_property
    def veiled(self) -> set[int]:
        return veiled_problems(self.context["request"].user)

    def to_representation(self, problem: Problem) -> dict[str, Any]:
        return super().to_representation(problem) | (
            {"tags": [], "difficulty": ""} if problem.pk in self.veiled else {}
        )


class SampleSerializer(serializers.Serializer):
    input = serializers.CharField()
    answer = serializers.CharField()
    truncated = serializers.BooleanField()


class GroupSerializer(serializers.Serializer):
    name = serializers.CharField()
    points = serializers.FloatField()
    rule = serializers.CharField(help_text="Its worst test counts (min), its best (max), or each for a share (sum).")
    needs = serializers.ListField(child=serializers.CharField(), help_text="Groups that must pass for it to count.")
    time_limit_ms = serializers.IntegerField(allow_null=True, help_text="Null where the problem's holds.")
    memory_limit_mb = serializers.IntegerField(allow_null=True, help_text="Null where the problem's holds.")


class ProblemSerializer(ProblemSummarySerializer):
    samples = serializers.SerializerMethodField()
    kind = serializers.ChoiceField(list(Kind))
    signature = serializers.CharField(help_text="Empty unless it is a function problem.")
    groups = GroupSerializer(many=True)
    languages = serializers.ListField(child=serializers.CharField(), help_text="The ids of those that it takes.")
    starters = serializers.DictField(child=serializers.CharField(), help_text="Code to start from, by language.")
    time_factors = serializers.DictField(child=serializers.FloatField(), help_text="By language; 1 where missing.")
    contest = serializers.IntegerField(allow_null=True, help_text="The work that a submission would now count for.")
    has_editorial = serializers.BooleanField(help_text="Its text has an address of its own, editorial/.")

    class Meta(ProblemSummarySerializer.Meta):
        fields = [*ProblemSummarySerializer.Meta.fields, "statement", "samples", "credit", "help_level"]
        fields += ["time_limit_ms", "memory_limit_mb", "kind", "signature", "groups", "languages", "starters"]
        fields += ["time_factors", "contest", "has_editorial"]

    def to_representation(self, problem: Problem) -> dict[str, Any]:
        shown, request = copy(problem), self.context["request"]
        placing = placing_of(
            request.user, problem, str(parameter(request, "contest", serializers.IntegerField()) or "")
        )
        contest = placing.seat.contest.pk if placing.seat and placing.counts else None
        vars(shown).update(
            vars(terms_of(problem, placing.languages)), contest=contest, help_level=help_level_of(problem)
        )
        vars(shown).update(has_editorial=bool(problem.editorial))
        return super().to_representation(shown)

    @extend_schema_field(SampleSerializer(many=True))
    def get_samples(self, problem: Problem) -> list[dict[str, Any]]:
        return [vars(sample) for sample in samples_of(problem)]


@extend_schema_view(retrieve=extend_schema(parameters=[CONTEST]))
class ProblemViewSet(viewsets.ReadOnlyModelViewSet):
    """Published problems, those that your work opens to you and, for a teacher, their own drafts."""

    queryset = Problem.objects.none()
    permission_classes = [permissions.AllowAny]
    filterset_class = VeiledFilter
    lookup_field = "slug"
    lookup_value_regex = "[-a-zA-Z0-9_]+"

    def get_queryset(self) -> QuerySet[Problem]:
        problems = with_progress(Problem.objects.visible_to(self.request.user), self.request.user)
        if self.action == "list":
            problems = in_list_order(problems).defer("statement", "editorial", "frames", "groups")
        return problems.prefetch_related("tags")

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return ProblemSummarySerializer if self.action == "list" else ProblemSerializer


class LanguageSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField()


class LanguageViewSet(viewsets.ViewSet):
    """The languages that passed their own test on this site."""

    permission_classes = [permissions.AllowAny]

    @extend_schema(responses=LanguageSerializer(many=True))
    def list(self, request: Request) -> Response:
        return Response(LanguageSerializer(offered_languages(), many=True).data)
