"""`topics/`: the topic dictionary, with your mastery of each topic."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions, permissions, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from aiassist.study.formula import State
from aiassist.study.mastery import Survey, check_may_study
from aiassist.study.order import leads_to
from aiassist.study.topic_view import MOST_PROBLEMS, entries_in, notes_on, problems_on
from ojsite.api.catalogue import ProblemSummarySerializer
from problems.topics import find_topic


class TopicSerializer(serializers.Serializer):
    name = serializers.CharField(source="topic.name")
    title = serializers.CharField(source="topic.title", help_text="In your language.")
    parent = serializers.CharField(source="topic.parent", allow_null=True)  # type: ignore[assignment]
    chinese = serializers.CharField(source="topic.chinese")
    aliases = serializers.ListField(source="topic.aliases", child=serializers.CharField())
    prerequisites = serializers.ListField(source="topic.prerequisites", child=serializers.CharField())
    mastery = serializers.FloatField(
        source="mastery.value", allow_null=True, help_text="From 0 to 1; null until you try one of its problems."
    )
    standing = serializers.ChoiceField(list(State), source="mastery.state")
    problem_count = serializers.IntegerField(source="mastery.problems", help_text="Counts include the topics below it.")
    tried_count = serializers.IntegerField(source="mastery.tried")
    solved_count = serializers.IntegerField(source="mastery.solved")
    failure_count = serializers.IntegerField(source="mastery.failures", help_text="Before the first acceptance.")
    helped_count = serializers.IntegerField(source="mastery.helped", help_text="Problems on which you had help.")
    note_count = serializers.IntegerField(source="notes")


class TopicNoteSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    read = serializers.BooleanField()


class TopicDetailSerializer(TopicSerializer):
    leads_to = serializers.ListField(child=serializers.CharField())
    notes = TopicNoteSerializer(source="readings", many=True)
    problems = ProblemSummarySerializer(many=True, help_text=f"Up to {MOST_PROBLEMS}; `problems/?topic=` has all.")


class TopicViewSet(viewsets.ViewSet):
    """The topic dictionary. While you sit an exam or a contest, it holds no mastery and no counts."""

    permission_classes = [permissions.AllowAny]
    lookup_field = "name"

    @extend_schema(responses=TopicSerializer(many=True))
    def list(self, request: Request) -> Response:
        return Response(TopicSerializer(entries_in(Survey(request.user)).values(), many=True).data)

    @extend_schema(
        parameters=[OpenApiParameter("name", str, "path", description="A name or an alias.")],
        responses=TopicDetailSerializer,
    )
    def retrieve(self, request: Request, name: str) -> Response:
        """One topic, with its notes and problems."""
        if not (topic := find_topic(name)):
            raise exceptions.NotFound(_("There is no such topic."))
        check_may_study(request.user)
        survey = Survey(request.user)
        shown = vars(entries_in(survey)[topic.name]) | {
            "leads_to": leads_to(topic.name),
            "readings": notes_on(survey, topic.name),
            "problems": problems_on(survey, topic.name),
        }
        return Response(TopicDetailSerializer(shown, context={"request": request}).data)
