"""Replies that follow a job: held until it is done, or streamed as server-sent events."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.http import StreamingHttpResponse
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from judge.outages import outage_behind
from judge.queue import events, places
from judge.queue.job import Job, Status
from ojsite.api.positions import END, Position, Positions
from ojsite.threads import in_thread

WAIT_SECONDS = 120
STREAM_SECONDS = 600  # a browser then connects again by itself
HEARTBEAT = b":\n\n"

StepEvents = dict[int, dict[str, Any]]  # by number, in order

render = JSONRenderer().render


@dataclass(frozen=True)
class Followed:
    job: Job
    # The job as the asking user may see it now, or None once it is gone.
    read: Callable[[], dict[str, Any] | None]
    # A job whose events go on in the same stream, asked for when this one is done.
    sequel: Callable[[], "Followed | None"] = lambda: None
    step_events: Callable[[], StepEvents] = dict
    # Whether reading may itself move the job on, so that a look at its row is not enough.
    catches_up: bool = False


def held_reply(followed: Followed, status: int, shown: Callable[[dict[str, Any]], Any] = dict) -> StreamingHttpResponse:
    job = followed.job

    def finished() -> bool:
        return not type(job)._default_manager.filter(pk=job.pk).exclude(status=Status.DONE).exists()

    async def body() -> AsyncIterator[bytes]:
        async with aclosing(_changes(job, WAIT_SECONDS, only_done=True)) as changes:
            async for announced in changes:
                with _outlasting_outages():
                    if announced or followed.catches_up or await in_thread(finished):
                        state = await in_thread(followed.read)
                        if not state or state["status"] == Status.DONE:
                            break
            else:
                state = await in_thread(followed.read)
        yield render(shown(state) if state else {"detail": "The job has been deleted."})

    return StreamingHttpResponse(body(), status=status, content_type="application/json")


def event_stream(request: Request, first: Followed) -> StreamingHttpResponse:
    """The steps that the client has not had, and the job's whole state whenever it differs from the client's."""
    # A page cannot set the header on an EventSource that it opens anew.
    positions = Positions(request.headers.get("Last-Event-ID") or request.query_params.get("last_event_id", ""))

    def event(name: str, data: bytes, suffix: str = "") -> bytes:
        return b"event: %s\ndata: %s\nid: %s\n\n" % (name.encode(), data, f"{positions}{suffix}".encode())

    last_state: dict[str, Any] = {}

    def read(followed: Followed, announced: bool) -> dict[str, Any]:
        """While a job waits, only its place changes, and one reading of the queue tells that to all streams."""
        nonlocal last_state
        if not announced and last_state.get("queue_place") and (place := places.place_if_still_queued(followed.job)):
            return last_state | {"queue_place": place}
        last_state = followed.read() or {}
        return last_state

    def news(followed: Followed, position: Position, announced: bool) -> tuple[bytes, bool]:
        """Also whether that is the last of this job."""
        if not (state := read(followed, announced)):
            return b"", True
        found, steps = [], followed.step_events()  # after the state, so that a finished one comes after every step
        had = position.step_event if position.step_event in steps else 0
        for number in (number for number in steps if number > had):
            position.step_event = number
            found.append(event("step", render(steps[number])))
        if position.takes(rendered := render(state)):
            found.append(event(str(followed.job._meta.model_name), rendered))
        return b"".join(found), state["status"] == Status.DONE

    async def body() -> AsyncIterator[bytes]:
        followed: Followed | None = first
        place = 0
        while followed:
            position = positions.of(followed.job, place)
            async with aclosing(_changes(followed.job, STREAM_SECONDS, only_done=False)) as changes:
                async for announced in changes:
                    found, over = b"", False
                    with _outlasting_outages():
                        found, over = await in_thread(news, followed, position, announced)
                    yield found or HEARTBEAT
                    if over:
                        break
                else:
                    return
            followed, place = await in_thread(followed.sequel), place + 1
        yield event("end", b"{}", END)

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(body(), content_type="text/event-stream", headers=headers)


@contextmanager
def _outlasting_outages() -> Iterator[None]:
    """The reply has begun and cannot become a refusal, so it looks again at the next poll."""
    try:
        yield
    except Exception as error:
        if not outage_behind(error):
            raise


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
