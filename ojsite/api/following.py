"""Replies that follow a job: held until it is done, or streamed as server-sent events."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Any

from django.http import StreamingHttpResponse
from rest_framework.renderers import JSONRenderer

from judge.queue import events
from judge.queue.job import Job, Status
from ojsite.threads import in_thread

WAIT_SECONDS = 120
STREAM_SECONDS = 600  # a browser then connects again by itself


@dataclass(frozen=True)
class Followed:
    job: Job
    # The job as the asking user may see it now, or None once it is gone.
    read: Callable[[], dict[str, Any] | None]
    # A job whose events go on in the same stream, asked for when this one is done.
    sequel: Callable[[], "Followed | None"] = lambda: None


def held_reply(followed: Followed, first: dict[str, Any], status: int) -> StreamingHttpResponse:
    async def body() -> AsyncIterator[bytes]:
        last = first
        async for state in _states(followed, WAIT_SECONDS, only_done=True):
            last = state
        yield JSONRenderer().render(last)

    return StreamingHttpResponse(body(), status=status, content_type="application/json")


def event_stream(first: Followed) -> StreamingHttpResponse:
    """Each event is a job's whole state, so a client that reconnects has missed nothing."""

    async def body() -> AsyncIterator[bytes]:
        followed: Followed | None = first
        while followed:
            name, last = str(followed.job._meta.model_name).encode(), None
            async for state in _states(followed, STREAM_SECONDS, only_done=False):
                yield b":\n\n" if state == last else b"event: %s\ndata: %s\n\n" % (name, JSONRenderer().render(state))
                last = state
            if last and last["status"] != Status.DONE:
                return
            followed = await in_thread(followed.sequel)
        yield b"event: end\ndata: {}\n\n"

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(body(), content_type="text/event-stream", headers=headers)


async def _states(followed: Followed, seconds: float, *, only_done: bool) -> AsyncIterator[dict[str, Any]]:
    loop, changed, deadline = asyncio.get_running_loop(), asyncio.Event(), time.monotonic() + seconds
    with events.listening(followed.job, lambda: loop.call_soon_threadsafe(changed.set), only_done=only_done):
        while state := await in_thread(followed.read):
            yield state
            if state["status"] == Status.DONE or time.monotonic() > deadline:
                return
            timer = loop.call_later(events.POLL_SECONDS, changed.set)
            await changed.wait()
            timer.cancel()
            changed.clear()
