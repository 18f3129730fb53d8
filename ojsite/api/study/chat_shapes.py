"""What `conversations/` and `turns/` take and give."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from aiassist.chat.actions import MOST_PROBLEMS, TOO_MANY_PROBLEMS
from aiassist.chat.modes import WAYS
from aiassist.chat.reading import shown_of
from aiassist.chat.rule import Rule
from aiassist.models import Conversation, Turn
from judge.models import Submission
from ojsite.api.assist import StepsField
from ojsite.api.inputs import ProblemField, TextField
from ojsite.api.results import JOB_FIELDS
from problems.statements import render_statement


class ConversationInput(serializers.Serializer):
    title = TextField(required=False, help_text="Up to 120 characters. The first question stands in for an empty one.")
    problems = serializers.ListField(child=ProblemField(), required=False, help_text="Up to three slugs.")

    def to_internal_value(self, data: Any) -> Any:
        # Before each of them is looked up.
        slugs = data.get("problems") if isinstance(data, dict) else None
        if isinstance(slugs, list) and len(slugs) > MOST_PROBLEMS:
            raise serializers.ValidationError({"problems": [_(TOO_MANY_PROBLEMS).format(count=MOST_PROBLEMS)]})
        return super().to_internal_value(data)


class TurnInput(serializers.Serializer):
    question = TextField(default="", help_text="Up to 8 KiB. Only the mode `chat` needs one.")
    mode = serializers.CharField(default="chat", help_text=f"One of: {', '.join(WAYS)}.")
    language = serializers.CharField(default="python", help_text="An id from `languages/`.")
    submission = serializers.IntegerField(default=None, allow_null=True, min_value=1, max_value=2**63 - 1)
    source = TextField(default="", help_text="Your program, up to 64 KiB.")  # type: ignore[assignment]
    stdin = TextField(default="", help_text="Your own input for it, up to 64 KiB.")

    def validate_submission(self, pk: int | None) -> Submission | None:
        found = Submission.objects.visible_to(self.context["request"].user).filter(pk=pk or 0).first()
        if pk and not found:
            raise serializers.ValidationError(_("There is no submission {id}.").format(id=pk))
        return found


class AttachedProblemSerializer(serializers.Serializer):
    slug = serializers.SlugField()
    title = serializers.CharField()


class ConversationSerializer(serializers.ModelSerializer):
    problems = serializers.SerializerMethodField()

    class Meta:
        model = Conversation
        fields = ["id", "title", "problems", "created_at", "updated_at"]

    @extend_schema_field(AttachedProblemSerializer(many=True))
    def get_problems(self, conversation: Conversation) -> Any:
        attached = getattr(conversation, "visible_problems", None)  # a list fetches them for all its rows at once
        if attached is None:
            attached = conversation.problems.visible_to(self.context["request"].user)
        return AttachedProblemSerializer(attached, many=True).data


class ToolCallSerializer(serializers.Serializer):
    name = serializers.CharField()
    arguments = serializers.DictField()
    status = serializers.CharField(help_text="`running`, `done`, `failed` or `repeated`.")
    result = serializers.CharField(help_text="A short sentence.")


class TurnSerializer(StepsField):
    mode = serializers.CharField()
    stage = serializers.SerializerMethodField()
    withheld = serializers.CharField(source="shown.withheld", help_text="Why the answer may not be read now.")
    filtered = serializers.BooleanField(source="shown.filtered", help_text="Whether code is kept out of it.")
    text = serializers.CharField(source="shown.text")
    text_html = serializers.SerializerMethodField()
    calls = ToolCallSerializer(source="shown.calls", many=True)
    citations = serializers.ListField(source="shown.citations", child=serializers.DictField())

    class Meta:
        model = Turn
        fields = [*JOB_FIELDS, "conversation", "question", "mode", "language", "submission", "stage", "stopped"]
        fields += ["withheld", "filtered", "text", "text_html", "calls", "citations", "notice", "error"]
        fields += ["plan", "solve", "explanation"]

    def get_stage(self, turn: Turn) -> str:
        return turn.stage and _(turn.stage)

    def get_text_html(self, turn: Any) -> str:
        return render_statement(turn.shown.text)

    def to_representation(self, turn: Any) -> dict[str, Any]:
        turn.shown = shown_of(turn, self.context.get("rule") or Rule(turn.user))
        return super().to_representation(turn)


class ChatModeSerializer(serializers.Serializer):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    question = serializers.CharField(help_text="What is asked if you type nothing.")
    rounds = serializers.IntegerField()
    tools = serializers.ListField(child=serializers.CharField())
    needs_submission = serializers.BooleanField()


class ChatOfferSerializer(serializers.Serializer):
    unavailable = serializers.CharField(help_text="Why no question can be asked on this site.")
    filtered = serializers.BooleanField(help_text="Whether you have open work that forbids solutions.")
    modes = ChatModeSerializer(many=True)
