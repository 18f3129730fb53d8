"""`plans/`: your study plans."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from aiassist.models import Plan
from aiassist.study.choosing import MOST_AIMS
from aiassist.study.mastery import check_may_study
from aiassist.study.plans import make_plan
from aiassist.study.progress import progress_of
from ojsite.api.signed_in import SignedInViewSet


class PlanInput(serializers.Serializer):
    topics = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        max_length=MOST_AIMS,
        help_text="Names or aliases. Without any, your weak topics or else the next ones.",
    )


class PlanItemSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="`reading` or `problem`.")
    topic = serializers.CharField()
    title = serializers.CharField()
    problem = serializers.SlugField(source="problem.slug", allow_null=True)
    document = serializers.IntegerField(source="document.pk", allow_null=True)
    why = serializers.CharField()
    model_reason = serializers.CharField(help_text="Plain text that a model wrote, if one did.")
    done = serializers.BooleanField()


class PlanSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="plan.pk")
    title = serializers.CharField(source="plan.title")
    topics = serializers.ListField(source="plan.topics", child=serializers.CharField())
    created_at = serializers.DateTimeField(source="plan.created_at")
    ordered_by_model = serializers.BooleanField(source="plan.ordered_by_model")
    done = serializers.IntegerField(help_text="How many of its items are.")
    items = PlanItemSerializer(many=True)


class PlanViewSet(mixins.DestroyModelMixin, SignedInViewSet):
    """Your study plans, the newest first. An item is done once you have solved or opened it."""

    queryset = Plan.objects.none()
    serializer_class = PlanSerializer

    def get_queryset(self) -> QuerySet[Plan]:
        check_may_study(self.user)
        return Plan.objects.visible_to(self.user)

    def list(self, request: Request) -> Response:
        return self.get_paginated_response(self._shown(*self.paginate_queryset(self.get_queryset()) or ()))

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(self._shown(self.get_object())[0])

    @extend_schema(request=PlanInput)
    def create(self, request: Request) -> Response:
        """Make a plan. It needs no model."""
        return Response(self._shown(make_plan(self.user, **self.read_input(PlanInput)))[0], 201)

    def _shown(self, *plans: Plan) -> Any:
        return PlanSerializer(progress_of(self.user, plans), many=True).data
