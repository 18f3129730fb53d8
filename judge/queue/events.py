"""Tell waiters that a job's row has changed: through memory, or through Redis between processes.

An event carries no data and may be lost, so a waiter reads the row itself, at least every POLL_SECONDS.
"""

import contextlib
import functools
import logging
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from django.conf import settings

from judge.queue.courier import Courier
from judge.queue.job import Job, Status

if TYPE_CHECKING:
    import redis

POLL_SECONDS = 2
RECONNECT_SECONDS = 2
CHANNEL = "assay.jobs"

log = logging.getLogger(__name__)
_listeners: dict[str, list[Callable[[str], object]]] = {}
_lock = threading.Lock()


def publish(job: Job) -> None:
    if settings.OJ_REDIS_URL:
        _courier().post(f"{job.key} {job.status}")
    else:
        _deliver(job.key, job.status)


@contextlib.contextmanager
def listening(job: Job, notify: Callable[[], object], *, only_done: bool = False) -> Iterator[None]:
    """Call `notify`, from any thread, when the job changes."""

    def listener(status: str) -> None:
        if status == Status.DONE or not only_done:
            notify()

    with _lock:
        _listeners.setdefault(job.key, []).append(listener)
        if settings.OJ_REDIS_URL:
            _start_relay()
    try:
        yield
    finally:
        with _lock:
            _listeners[job.key].remove(listener)
            if not _listeners[job.key]:
                del _listeners[job.key]


def wait_until_done(job: Job, timeout_seconds: float) -> bool:
    """Block, refreshing `job`, until it is done or the time is up. For workers and commands, not for requests."""
    changed = threading.Event()
    deadline = time.monotonic() + timeout_seconds
    with listening(job, changed.set, only_done=True):
        while True:
            job.refresh_from_db()
            if job.done or (left := deadline - time.monotonic()) <= 0:
                return job.done
            changed.wait(min(left, POLL_SECONDS))
            changed.clear()


def _deliver(key: str, status: str) -> None:
    with _lock:
        for listener in _listeners.get(key, ()):
            listener(status)


@functools.cache
def _redis() -> "redis.Redis":
    import redis  # a site without Redis does not pay for the import

    return redis.Redis.from_url(
        settings.OJ_REDIS_URL, socket_timeout=2, socket_connect_timeout=2, health_check_interval=30
    )


@functools.cache
def _courier() -> Courier:
    return Courier("an event", lambda message: _redis().publish(CHANNEL, message))


@functools.cache
def _start_relay() -> None:
    threading.Thread(target=_relay, name="events", daemon=True).start()


def _relay() -> None:
    while True:
        try:
            with _redis().pubsub() as subscription:
                subscription.subscribe(CHANNEL)
                while True:
                    match subscription.get_message(timeout=30):
                        case {"type": "message", "data": bytes(data)}:
                            _deliver(*data.decode().split())
                        case {"type": "subscribe"}:
                            # Until now nothing was heard, so any job may have finished.
                            for key in list(_listeners):
                                _deliver(key, Status.DONE)
        except Exception as error:
            log.warning("Lost the event channel: %s", error)
            time.sleep(RECONNECT_SECONDS)
