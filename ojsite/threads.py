"""The threads in which requests meet the database.

Django would give each request a new thread, and so a new connection, and keep both for as long as a stream is open.
These threads are shared: a connection is made once, and a waiting client holds none.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import close_old_connections
from django.utils import timezone, translation

from judge.log_subject import carrying_subject
from ojsite.turns import Turns

THREADS = 16
TURN_SECONDS = 0.03
MOST_GIVING_WAY_SECONDS = 0.25

T = TypeVar("T")
_pool = ThreadPoolExecutor(THREADS, "request")
_turns = Turns(TURN_SECONDS)
_calls: set[Future[Any]] = set()  # running, or waiting for a thread


async def in_thread(function: Callable[..., T], *args: Any) -> T:
    def call() -> T:
        try:
            with _turns.taking():
                return function(*args)
        finally:
            timezone.deactivate()  # the thread's next call is another user's
            translation.deactivate()
            close_old_connections()

    _calls.add(future := _pool.submit(carrying_subject(call)))
    future.add_done_callback(_calls.discard)
    return await asyncio.wrap_future(future)


def give_way() -> None:
    """For a worker in the web process, between jobs. They share one interpreter, and a job can wait better."""
    deadline = time.monotonic() + MOST_GIVING_WAY_SECONDS
    while len(_calls) > 1 and time.monotonic() < deadline:  # one long request must not slow the queue
        time.sleep(0.01)
