"""The threads in which requests meet the database.

Django would give each request a new thread, and so a new connection, and keep both for as long as a stream is open.
These threads are shared: a connection is made once, and a waiting client holds none.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import close_old_connections
from django.utils import timezone, translation

from judge.log_subject import carrying_subject

THREADS = 16

T = TypeVar("T")
_pool = ThreadPoolExecutor(THREADS, "request")


async def in_thread(function: Callable[..., T], *args: Any) -> T:
    def call() -> T:
        try:
            return function(*args)
        finally:
            timezone.deactivate()  # the thread's next call is another user's
            translation.deactivate()
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_pool, carrying_subject(call))
