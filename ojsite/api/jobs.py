"""What the routes of all long jobs share: read again, `?wait=true` and `events/`."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import renderers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from judge.log_subject import name_job
from judge.queue.job import Job
from ojsite.api.following import Followed, event_stream, held_reply
from ojsite.api.parsing import Flag, parameter
from ojsite.api.signed_in import SignedInViewSet

WAIT = OpenApiParameter("wait", bool, description="Hold the reply until the job is done, or for 120 seconds.")
RESUME = [
    OpenApiParameter(
        "Last-Event-ID", str, OpenApiParameter.HEADER, description="Send only what came after this event."
    ),
    OpenApiParameter("last_event_id", str, description="The same, for a client that cannot set the header."),
]


class EventStreamRenderer(renderers.JSONRenderer):
    """Lets a client accept only events. A refusal is still JSON."""

    media_type = "text/event-stream"
    format = "events"


class JobViewSet(SignedInViewSet):
    """A subclass gives `get_queryset`, which decides who may read, and `serializer_class`."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        parameter(request, "wait", Flag())  # so that it is refused before a job is made

    @extend_schema(parameters=[WAIT])
    def retrieve(self, request: Request, pk: str) -> HttpResponseBase:
        return self.reply(self.get_object())

    @extend_schema(parameters=RESUME, responses={(200, "text/event-stream"): OpenApiTypes.STR})
    @action(detail=True, renderer_classes=[renderers.JSONRenderer, EventStreamRenderer])
    def events(self, request: Request, pk: str) -> HttpResponseBase:
        """Server-sent events: the job's whole state at each change, its steps if it has any, then `end`."""
        return event_stream(request, self.follow(self.get_object()))

    def get_object(self) -> Any:
        name_job(job := super().get_object())
        return job

    def reply(self, job: Job, status: int = 200) -> HttpResponseBase:
        name_job(job)
        if job.done or not parameter(self.request, "wait", Flag()):
            return Response(self.get_serializer(job).data, status)
        return held_reply(self.follow(job), status)

    def follow(self, job: Job) -> Followed:
        def read() -> dict[str, Any] | None:
            present = self.get_queryset().filter(pk=job.pk).first()
            # A plain copy: the original holds its serializer, which a stream would keep for as long as it waits.
            return dict(self.get_serializer(present).data) if present else None

        return Followed(job, read, lambda: self.sequel(job))

    def sequel(self, job: Any) -> Followed | None:
        """The job, if any, whose events follow this one's in the same stream."""
        return None
