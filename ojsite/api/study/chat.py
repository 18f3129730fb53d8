"""`conversations/` and `turns/`."""

from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from aiassist import policy
from aiassist.chat import actions, asking, waiting
from aiassist.chat.modes import WAYS, Mode
from aiassist.chat.rule import Rule, refuse_sitters
from aiassist.llm.providers import NO_MODEL, providers
from aiassist.models import Conversation, Turn
from ojsite.api.assist import AssistViewSet
from ojsite.api.jobs import WAIT
from ojsite.api.signed_in import SignedInViewSet
from ojsite.api.study.chat_shapes import (
    ChatOfferSerializer,
    ConversationInput,
    ConversationSerializer,
    TurnInput,
    TurnSerializer,
)
from problems.models import Problem


class NotForSitters(SignedInViewSet):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        refuse_sitters(self.user)


class TurnViewSet(NotForSitters, AssistViewSet):
    """A question and its answer. Ask at `conversations/ID/turns/`."""

    queryset = Turn.objects.none()
    serializer_class = TurnSerializer

    def get_queryset(self) -> QuerySet[Turn]:
        return Turn.objects.visible_to(self.user).for_reading()

    def why_withheld(self, job: Any) -> str:
        return ""  # the question stays readable, and the serializer leaves the answer out

    def catch_up(self, job: Turn) -> None:
        if job.waits:
            waiting.go_on(Turn.objects.filter(pk=job.pk))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, pk: str) -> Response:
        """End it now. What has been written stays."""
        actions.stop(self.user, turn := self.get_object())
        return Response(self.get_serializer(turn).data)


class ConversationViewSet(NotForSitters, mixins.ListModelMixin, mixins.RetrieveModelMixin):
    """Your conversations, the one that you last asked in first. Nobody else can read them."""

    queryset = Conversation.objects.none()
    serializer_class = ConversationSerializer

    def get_queryset(self) -> QuerySet[Conversation]:
        own, problems = Conversation.objects.visible_to(self.user), Problem.objects.visible_to(self.user)
        attached = Prefetch("problems", problems.only("slug", "title"), "visible_problems")
        return own.prefetch_related(attached) if self.action == "list" else own

    @extend_schema(request=ConversationInput)
    def create(self, request: Request) -> Response:
        return Response(self.get_serializer(actions.start(self.user, **self.read_input(ConversationInput))).data, 201)

    @extend_schema(request=ConversationInput)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename it, or attach other problems in place of the present ones."""
        conversation, given = self.get_object(), self.read_input(ConversationInput)
        with transaction.atomic():
            if "title" in given:
                actions.rename(self.user, conversation, given["title"])
            if "problems" in given:
                actions.attach(self.user, conversation, given["problems"])
        return Response(self.get_serializer(conversation).data)

    def destroy(self, request: Request, pk: str) -> Response:
        actions.delete(self.user, self.get_object())
        return Response(status=204)

    @extend_schema(responses=ChatOfferSerializer)
    @action(detail=False)
    def modes(self, request: Request) -> Response:
        """What the chat offers you now."""
        modes = [
            {"name": name, "label": Mode(name).label, **asdict(way), "question": way.stock_question}
            for name, way in WAYS.items()
        ]
        offer = {"unavailable": "" if providers() else NO_MODEL, "filtered": policy.solutions_forbidden(self.user)}
        return Response(ChatOfferSerializer(offer | {"modes": modes}).data)

    @extend_schema(responses=TurnSerializer(many=True))
    @action(detail=True)
    def turns(self, request: Request, pk: str) -> Response:
        """The oldest first."""
        waiting.go_on(turns := self.get_object().turns.all())
        page = self.paginate_queryset(turns.for_reading().order_by("id"))
        return self.get_paginated_response(TurnSerializer(page, many=True, context={"rule": Rule(self.user)}).data)

    @extend_schema(request=TurnInput, responses={201: TurnSerializer}, parameters=[WAIT])
    @turns.mapping.post
    def ask(self, request: Request, pk: str) -> HttpResponseBase:
        """Ask a question. Follow the answer at `turns/ID/events/`."""
        conversation, door = self.get_object(), TurnViewSet(request=request, format_kwarg=None)
        return door.reply(asking.ask(self.user, conversation, **door.read_input(TurnInput)), 201)
