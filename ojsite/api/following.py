"""Replies that follow a job: held until it is done, or streamed as server-sent events."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import Any

from django.http import StreamingHttpResponse
from rest_framework.renderers import JSONRenderer

from judge.queue import events
from judge.queue.job import Job, Status
from ojsite.threads import in_thread

WAIT_SECONDS = 120
STREAM_SECONDS = 600  # a browser then connects again by itself
HEARTBEAT = b":\n\n"

render = JSONRenderer().render


@dataclass(frozen=True)
class Followed:
    job: Job
    # The job as the asking user may see it now, or None once it is gone.
    read: Callable[[], dict[str, Any] | None]
    # A job whose events go on in the same stream, asked for when this one is done.
    sequel: Callable[[], "Followed | None"] = lambda: None


def held_reply(followed: Followed, status: int) -> StreamingHttpResponse:
    job = followed.job

    def finished() -> bool:
        return not type(job)._default_manager.filter(pk=job.pk).exclude(status=Status.DONE).exists()

    async def body() -> AsyncIterator[bytes]:
        async with aclosing(_changes(job, WAIT_SECONDS, only_done=True)) as changes:
            async for announced in changes:
                if announced or await in_thread(finished):
                    state = await in_thread(followed.read)
                    if not state or state["status"] == Status.DONE:
                        break
            else:
                state = await in_thread(followed.read)
        yield render(state or {"detail": "The job has been deleted."})

    return StreamingHttpResponse(body(), status=status, content_type="application/json")


def event_stream(first: Followed) -> StreamingHttpResponse:
    """Each event is a job's whole state, so a client that reconnects has missed nothing."""

    async def body() -> AsyncIterator[bytes]:
        followed: Followed | None = first
        while followed:
            name, last = str(followed.job._meta.model_name).encode(), None
            async with aclosing(_changes(followed.job, STREAM_SECONDS, only_done=False)) as changes:
                async for _ in changes:
                    if not (state := await in_thread(followed.read)):
                        break
                    yield HEARTBEAT if state == last else b"event: %s\ndata: %s\n\n" % (name, render(state))
                    if (last := state)["status"] == Status.DONE:
                        break
                else:
                    return
            followed = await in_thread(followed.sequel)
        yield b"event: end\ndata: {}\n\n"

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(body(), content_type="text/event-stream", headers=headers)


async def _changes(job: Job, seconds: float, *, only_done: bool) -> AsyncGenerator[bool, None]:
    """Yields whenever the row is worth reading: at once, at each poll, and with True when a change was announced."""
    loop, changed, deadline = asyncio.get_running_loop(), asyncio.Event(), time.monotonic() + seconds
    with events.listening(job, lambda: loop.call_soon_threadsafe(changed.set), only_done=only_done):
        while time.monotonic() < deadline:
            announced = changed.is_set()
            changed.clear()
            yield announced
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), events.POLL_SECONDS)
