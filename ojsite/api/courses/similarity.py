"""`similarity-checks/`: look for copied programs in a work."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from ojsite.api.jobs import WAIT, JobViewSet
from ojsite.finding import find_contest
from teaching.models import SimilarityCheck
from teaching.similarity.reading import CAUTION, matches_of, pair_of
from teaching.similarity.working import start_check


def an_id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=10**18, **options)


class SimilarityTaskSerializer(serializers.Serializer):
    problem = serializers.IntegerField()
    title = serializers.CharField()
    compared = serializers.IntegerField(help_text="Programs.")
    earlier = serializers.IntegerField(help_text="Of those, from earlier courses.")
    too_plain = serializers.IntegerField(help_text="With too little code of their own to be in any match.")
    cut = serializers.IntegerField(help_text="So long that only their start was read.")


class SimilarityCheckSerializer(serializers.ModelSerializer):
    contest = an_id(source="contest_id")
    started_by = serializers.CharField(source="user.username", read_only=True, allow_null=True)
    tasks = SimilarityTaskSerializer(many=True, read_only=True)

    class Meta:
        model = SimilarityCheck
        read_only_fields = ["id", "status", "error", "created_at", "finished_at"]
        fields = [*read_only_fields, "contest", "which", "earlier", "started_by", "tasks"]
        extra_kwargs = {"earlier": {"help_text": "Also compare with the same problems in your earlier courses."}}


class SimilarityAuthorSerializer(serializers.Serializer):
    submission = serializers.IntegerField()
    username = serializers.CharField()
    name = serializers.CharField()
    language = serializers.CharField()
    submitted_at = serializers.DateTimeField()
    earlier_course = serializers.CharField(help_text="Empty for a student of this work.")


class SimilarityMatchSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    problem = serializers.IntegerField()
    score = serializers.FloatField(help_text="The share of the smaller program's own code that the other has too.")
    groups = serializers.ListField(
        child=SimilarityAuthorSerializer(many=True), help_text="Two, or one. A group's programs have the same tokens."
    )


class SimilarityPassageSerializer(serializers.Serializer):
    first = serializers.ListField(child=serializers.IntegerField(), help_text="Its first and last line there.")
    second = serializers.ListField(child=serializers.IntegerField())
    tokens = serializers.IntegerField()


class SimilarityPairSerializer(serializers.Serializer):
    match = SimilarityMatchSerializer(source="likeness")
    authors = SimilarityAuthorSerializer(many=True, help_text="The two, by who submitted first.")
    sources = serializers.ListField(child=serializers.CharField())
    passages = SimilarityPassageSerializer(many=True)
    caution = serializers.CharField(default=CAUTION)


class ChecksQuery(serializers.Serializer):
    contest = an_id(required=False)


class MatchesQuery(serializers.Serializer):
    problem = an_id(required=False, help_text="As in the check's `tasks`.")


class PairQuery(serializers.Serializer):
    submission = serializers.ListField(child=an_id(), default=list, help_text="Which of a group to show. Up to two.")


class SimilarityCheckViewSet(mixins.ListModelMixin, JobViewSet):
    """For a work's teachers and assistants. A check changes no grade, and students cannot learn of it."""

    queryset = SimilarityCheck.objects.none()
    serializer_class = SimilarityCheckSerializer
    filter_backends: Any = []

    def get_queryset(self) -> QuerySet[SimilarityCheck]:
        checks = SimilarityCheck.objects.visible_to(self.user).select_related("user", "contest")
        return checks.filter(**self.read_query(ChecksQuery))

    @extend_schema(parameters=[ChecksQuery])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().list(request)

    @extend_schema(parameters=[WAIT])
    def create(self, request: Request) -> HttpResponseBase:
        given = self.read_input(SimilarityCheckSerializer)
        return self.reply(start_check(self.user, find_contest(self.user, given.pop("contest_id")), **given), 201)

    @extend_schema(parameters=[MatchesQuery], responses=SimilarityMatchSerializer(many=True))
    @action(detail=True)
    def matches(self, request: Request, pk: str) -> Response:
        """By task, and then the most alike first."""
        found: Any = matches_of(self.user, self.get_object(), **self.read_query(MatchesQuery))
        return self.get_paginated_response(SimilarityMatchSerializer(self.paginate_queryset(found), many=True).data)

    @extend_schema(
        parameters=[PairQuery, OpenApiParameter("match", int, OpenApiParameter.PATH)],
        responses=SimilarityPairSerializer,
    )
    @action(detail=True, url_path="matches/(?P<match>[0-9]{1,18})")
    def pair(self, request: Request, pk: str, match: str) -> Response:
        """Two programs of a match, and the passages that they share."""
        if not (pair := pair_of(self.user, self.get_object(), int(match), self.read_query(PairQuery)["submission"])):
            raise Http404
        return Response(SimilarityPairSerializer(pair).data)
