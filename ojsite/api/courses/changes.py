"""`changes/`: drafts of what decides a problem's verdicts, which are replayed, and then applied or discarded."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_field
from pydantic import Field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from ojsite.api.inputs import ProblemField
from ojsite.api.signed_in import SignedInViewSet
from teaching.models import Change
from teaching.replay import applying, changes, jobs
from teaching.replay.amendments import Amendment


class ChangeInput(Amendment):
    """What is left out stays as it is."""

    problem: str = Field(description="Its slug.")


class ChangedProblemInput(serializers.Serializer):
    problem = ProblemField()


class ApplyChangeInput(serializers.Serializer):
    change_hash = serializers.CharField(help_text="The change's `content_hash`.")
    replay_hash = serializers.CharField(default="", allow_blank=True, help_text="The replay's `content_hash`.")
    reason = serializers.CharField(default="", allow_blank=True, help_text="Students read it.")
    keep_verdicts = serializers.BooleanField(default=False, help_text="Rejudge nothing. It needs no replay.")


class ChangeSummarySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    problem = serializers.SlugField(source="problem.slug")
    state = serializers.CharField(help_text="`pending`, `applied`, `discarded` or `superseded`.")
    origin = serializers.CharField(help_text="`edit`, `import` or `proposal`.")
    differences = serializers.ListField(child=serializers.CharField(), source="differences_in_words")
    base_version = serializers.CharField()
    content_hash = serializers.CharField()
    proposed_by = serializers.CharField(source="proposed_by_name")
    created_at = serializers.DateTimeField()
    closed_by = serializers.CharField(source="closed_by_name")
    closed_at = serializers.DateTimeField(allow_null=True)
    replay_hash = serializers.CharField(help_text="Of the replay that was applied.")
    rewritten = serializers.IntegerField(help_text="Submissions that got their replayed result.")
    requeued = serializers.IntegerField(help_text="Submissions that the replay had not seen.")


class ChangeSerializer(ChangeSummarySerializer):
    outdated = serializers.SerializerMethodField(help_text="The problem has changed since. See `renew/`.")
    replay = serializers.SerializerMethodField(help_text="The id of the one that was applied, or of the latest.")

    def get_outdated(self, change: Change) -> bool:
        return changes.is_outdated(change)

    @extend_schema_field(serializers.IntegerField(allow_null=True))
    def get_replay(self, change: Change) -> int | None:
        return replay.pk if (replay := changes.replay_of(change)) else None


class ChangeFilter(filters.FilterSet):
    problem = filters.CharFilter("problem__slug")
    state = filters.CharFilter()


class ChangeViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, SignedInViewSet):
    """For the problem's teachers."""

    queryset = Change.objects.none()
    filterset_class = ChangeFilter

    def get_queryset(self) -> QuerySet[Change]:
        visible = Change.objects.visible_to(self.user).select_related("problem")
        return visible.defer("base", "draft") if self.action == "list" else visible

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return ChangeSummarySerializer if self.action == "list" else ChangeSerializer

    @extend_schema(request=ChangeInput, responses={201: ChangeSerializer})
    def create(self, request: Request) -> HttpResponseBase:
        """Propose a change, and start its replay. The problem stays as it is."""
        problem, draft = self.read_input(ChangedProblemInput)["problem"], ChangeInput.read(request.data)
        with transaction.atomic():
            jobs.start_replay(self.user, change := changes.propose(self.user, problem, draft))
        return self._reply(change, 201)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def replay(self, request: Request, pk: str) -> Response:
        """Replay it again, unless a replay is under way."""
        jobs.start_replay(self.user, change := self.get_object(), again=True)
        return self._reply(change)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def renew(self, request: Request, pk: str) -> Response:
        """Put in an outdated change's place one that makes the same differences to the problem as it now stands."""
        jobs.start_replay(self.user, change := changes.renew(self.user, self.get_object()))
        return self._reply(change)

    @extend_schema(request=ApplyChangeInput)
    @action(detail=True, methods=["post"])
    def apply(self, request: Request, pk: str) -> Response:
        """Change the problem, and give your students' submissions their replayed results."""
        change, given = self.get_object(), self.read_input(ApplyChangeInput)
        if given.pop("keep_verdicts"):
            return self._reply(applying.apply_without_rejudging(self.user, change, given["change_hash"]))
        return self._reply(applying.apply(self.user, change, **given))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def discard(self, request: Request, pk: str) -> Response:
        return self._reply(changes.discard(self.user, self.get_object()))

    def _reply(self, change: Change, status: int = 200) -> Response:
        return Response(self.get_serializer(change).data, status)
