"""Replies that follow a job: held until it is done, or streamed as server-sent events."""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.http import StreamingHttpResponse
from django.utils import timezone, translation
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from accounts.locales import active_locale
from judge.outages import outage_behind
from judge.queue import events, places
from judge.queue.job import Job, Status
from ojsite.api.positions import END, Position, Positions
from ojsite.threads import in_thread

WAIT_SECONDS = 120
STREAM_SECONDS = 600  # a browser then connects again by itself
HEARTBEAT = b":\n\n"
PLACES_PER_POLL, MOST_POLLS_SKIPPED = 25, 4

StepEvents = dict[int, dict[str, Any]]  # by number, in order

render = JSONRenderer().render
_reading_queue = threading.Lock()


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
    job, as_asker = followed.job, _with_present_preferences()

    def finished() -> bool:
        return not type(job)._default_manager.filter(pk=job.pk).exclude(status=Status.DONE).exists()

    async def body() -> AsyncIterator[bytes]:
        is_first = True  # the job may have ended since the queue was read, and before anyone listened
        async with aclosing(_changes(job, WAIT_SECONDS, only_done=True)) as changes:
            async for announced in changes:
                with _outlasting_outages():
                    still_waits, is_first = not (is_first or announced) and await _place_of(job), False
                    if announced or followed.catches_up or (not still_waits and await in_thread(finished)):
                        state = await as_asker(followed.read)
                        if not state or state["status"] == Status.DONE:
                            break
            else:
                state = await as_asker(followed.read)
        yield render(shown(state) if state else {"detail": "The job has been deleted."})

    return StreamingHttpResponse(body(), status=status, content_type="application/json")


def event_stream(request: Request, first: Followed) -> StreamingHttpResponse:
    """The steps that the client has not had, and the job's whole state whenever it differs from the client's."""
    # A page cannot set the header on an EventSource that it opens anew.
    positions = Positions(request.headers.get("Last-Event-ID") or request.query_params.get("last_event_id", ""))
    as_asker = _with_present_preferences()

    def event(name: str, data: bytes, suffix: str = "") -> bytes:
        return b"event: %s\ndata: %s\nid: %s\n\n" % (name.encode(), data, f"{positions}{suffix}".encode())

    state: dict[str, Any] = {}

    def state_event(job: Job, position: Position) -> bytes:
        return event(str(job._meta.model_name), rendered) if position.takes(rendered := render(state)) else b""

    def news(followed: Followed, position: Position) -> tuple[bytes, bool]:
        """Also whether that is the last of this job."""
        nonlocal state
        if not (state := followed.read() or {}):
            return b"", True
        found, steps = [], followed.step_events()  # after the state, so that a finished one comes after every step
        had = position.step_event if position.step_event in steps else 0
        for number in (number for number in steps if number > had):
            position.step_event = number
            found.append(event("step", render(steps[number])))
        return b"".join([*found, state_event(followed.job, position)]), state["status"] == Status.DONE

    async def body() -> AsyncIterator[bytes]:
        followed: Followed | None = first
        place = 0
        while followed:
            position = positions.of(followed.job, place)
            async with aclosing(_changes(followed.job, STREAM_SECONDS, only_done=False)) as changes:
                async for announced in changes:
                    found, over = b"", False
                    with _outlasting_outages():
                        if not announced and state.get("queue_place") and (ahead := await _place_of(followed.job)):
                            state["queue_place"] = ahead
                            found = state_event(followed.job, position)
                        else:
                            found, over = await as_asker(news, followed, position)
                    yield found or HEARTBEAT
                    if over:
                        break
                else:
                    return
            followed, place = await as_asker(followed.sequel), place + 1
        yield event("end", b"{}", END)

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(body(), content_type="text/event-stream", headers=headers)


def pause_seconds(job: Job) -> float:
    """Far back in the queue, a new place is hardly news, and telling a thousand streams would take half a core."""
    place = places.has_place(job) and places.place_as_last_read(job)
    return events.POLL_SECONDS * (1 + min((place or 0) // PLACES_PER_POLL, MOST_POLLS_SKIPPED))


async def _place_of(job: Job) -> int | None:
    """While a job waits, only its place changes. One reading of the queue tells that to all, in the event loop."""
    if not places.has_place(job):
        return None
    # Nobody waits for that reading: when threads are scarce, a thousand streams would each take another.
    if places.are_stale() and not _reading_queue.locked():
        with _reading_queue:
            await in_thread(places.read_queue, job)
    return places.place_as_last_read(job)


def _with_present_preferences() -> Callable[..., Awaitable[Any]]:
    """`in_thread`, in this request's time zone and language: a reply that follows a job outlives the middleware."""
    zone, locale = timezone.get_current_timezone(), active_locale()
    return lambda function, *args: in_thread(timezone.override(zone)(translation.override(locale)(function)), *args)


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
                async with asyncio.timeout(pause_seconds(job)):
                    await changed.wait()
