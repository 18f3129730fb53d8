"""Send finished runs to their `callback_url`. The row says when a try is due, so none is lost in a restart.

This runs in the web process, as a judge worker may have no network. Several processes can share the work.
"""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Iterator
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils import timezone

from judge.models import Run
from judge.queue.job import Status
from ojsite.judge0.callback_hosts import allowed_url
from ojsite.judge0.showing import Shape
from ojsite.threads import in_thread

if TYPE_CHECKING:
    import httpx2

TIMEOUT_SECONDS = 5  # for a whole try
PAUSES = (timedelta(seconds=10), timedelta(seconds=60))  # from the start of one try to the next
TRIES = len(PAUSES) + 1
AT_ONCE = 16
POLL_SECONDS = 0.2
REST_SECONDS = 3
SHAPE = Shape(encoded=True)

log = logging.getLogger(__name__)


@contextlib.contextmanager
def sending_callbacks() -> Iterator[None]:
    stopped = threading.Event()
    if settings.OJ_JUDGE0_CALLBACK_HOSTS:
        threading.Thread(target=lambda: asyncio.run(_send_until(stopped)), name="callbacks", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def claim_due(most: int) -> list[Run]:
    """Each is booked for its next try first, which so happens even if this process dies."""
    now, claimed = timezone.now(), []
    due = Run.objects.filter(callback_due__lte=now, status=Status.DONE).order_by("callback_due")
    for pk, tries in due.values_list("pk", "callback_tries")[:most]:
        again = now + PAUSES[tries] if tries < len(PAUSES) else None
        if due.filter(pk=pk, callback_tries=tries).update(callback_tries=tries + 1, callback_due=again):
            claimed.append(pk)
    return list(SHAPE.narrow(Run.objects.filter(pk__in=claimed)))


def new_client() -> "httpx2.AsyncClient":
    from http.cookiejar import CookieJar, DefaultCookiePolicy

    import httpx2

    # No proxy or password from the environment, and no cookie from one user's callback to another's.
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
    return httpx2.AsyncClient(trust_env=False, follow_redirects=False, cookies=no_cookies, timeout=None)


async def send(client: "httpx2.AsyncClient", run: Run) -> None:
    try:
        url = allowed_url(run.callback_url)  # the operator's list may have changed
        async with asyncio.timeout(TIMEOUT_SECONDS), client.stream("PUT", url, json=SHAPE.of(run)) as reply:
            if reply.is_server_error:
                raise ConnectionError(f"The reply's status is {reply.status_code}.")
        await in_thread(lambda: Run.objects.filter(pk=run.pk).update(callback_due=None))
    except Exception as error:
        log.warning("Try %d of %d at the callback of %s failed: %r", run.callback_tries, TRIES, run.key, error)


async def _send_until(stopped: threading.Event) -> None:
    sending: set[asyncio.Task[Any]] = set()
    async with new_client() as client:
        while not stopped.is_set():
            try:
                for run in await in_thread(claim_due, AT_ONCE - len(sending)):
                    sending.add(task := asyncio.create_task(send(client, run)))
                    task.add_done_callback(sending.discard)
            except Exception as error:
                log.warning("Could not look for callbacks: %s", error)
                await asyncio.sleep(REST_SECONDS)
            if len(sending) < AT_ONCE:
                await asyncio.sleep(POLL_SECONDS)
            else:
                await asyncio.wait(sending, return_when=asyncio.FIRST_COMPLETED)
