"""One chat request, through the `openai` package, within a deadline and a size. Imported only when one is sent."""

import asyncio
import contextlib
import email.utils
import functools
import time
from collections.abc import Callable
from typing import Any

import httpx2
import openai
from django.utils.translation import gettext as _

from aiassist.llm.errors import TOO_SLOW, ModelAway, ModelFailed
from aiassist.llm.providers import Provider

BODY_LIMIT_BYTES = 1 << 20
STREAM_LIMIT_BYTES = 16 << 20  # each token comes in a few hundred bytes of JSON
CONNECT_SECONDS = 10
BEAT_SECONDS = 0.3
LONGEST_REST_SECONDS = 600

_tls_context = functools.cache(httpx2.create_ssl_context)  # loading the certificates costs more than a request


class Body(bytes):
    retry_after: float | None = None  # from the response's header


class _Transport(httpx2.AsyncHTTPTransport):
    """Decides what is sent and how much is read. The package alone would add headers from OPENAI_* variables."""

    def __init__(self, api_key: str, streamed: bool) -> None:
        super().__init__(verify=_tls_context())
        self.status, self.body, self.retry_after = 0, bytearray(), ""
        self._limit_bytes = STREAM_LIMIT_BYTES if streamed else BODY_LIMIT_BYTES
        accept = "text/event-stream, application/json" if streamed else "application/json"
        self._headers = {"Accept": accept, "Accept-Encoding": "identity", "User-Agent": "Assay"}
        if api_key:
            self._headers["Authorization"] = f"Bearer {api_key}"

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        headers = self._headers | {"Content-Type": "application/json"}
        timeouts = {"timeout": {"connect": CONNECT_SECONDS}}
        sent = httpx2.Request("POST", request.url, headers=headers, content=request.content, extensions=timeouts)
        response = await super().handle_async_request(sent)
        self.status, self.retry_after = response.status_code, response.headers.get("Retry-After", "")
        try:
            async for chunk in response.aiter_raw():
                self.body += chunk
                if len(self.body) > self._limit_bytes:
                    raise ModelFailed(_("The model's reply was too large."))
        finally:
            await response.aclose()
        return httpx2.Response(200)  # the package is given nothing of the server's to trust


def post(
    provider: Provider, request: dict[str, Any], seconds: float, hear: Callable[[bytes], bool] | None = None
) -> tuple[int, bytes]:
    """The status and body of the server's response.

    At each beat, `hear` gets what has come of a successful one since the last, and says whether that is enough. It is
    called while the event loop stands still, so it may use the database.
    """
    # Only cancelling bounds a server that trickles bytes. `asyncio.run` would wait for a stuck name look-up.
    loop, wire, heard_bytes = asyncio.new_event_loop(), _Transport(provider.api_key, bool(hear)), 0
    task = loop.create_task(asyncio.wait_for(_post(provider, request, wire), seconds))
    try:
        while not task.done():
            loop.run_until_complete(asyncio.wait([task], timeout=BEAT_SECONDS))
            if hear and wire.status == 200:
                news, heard_bytes = bytes(wire.body[heard_bytes:]), len(wire.body)
                if hear(news):
                    break
        else:
            _raise_failure_of(task)
    finally:
        task.cancel()
        loop.run_until_complete(asyncio.gather(task, return_exceptions=True))
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()
    body = Body(wire.body)
    body.retry_after = _seconds_until(wire.retry_after)
    return wire.status, body


async def _post(provider: Provider, request: dict[str, Any], wire: _Transport) -> None:
    # No proxy and no redirect: a student's code goes to the configured host alone.
    http = httpx2.AsyncClient(transport=wire, trust_env=False, follow_redirects=False)
    # The package never learns the key, so it cannot log it.
    async with openai.AsyncOpenAI(base_url=provider.base_url, api_key="-", http_client=http, max_retries=0) as client:
        await client.chat.completions.with_raw_response.create(**request)


def _raise_failure_of(task: asyncio.Task[None]) -> None:
    try:
        task.result()
    except TimeoutError:
        raise ModelFailed(TOO_SLOW) from None
    except (openai.OpenAIError, httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
        cause = error.__cause__ or error
        raise cause if isinstance(cause, ModelFailed) else ModelAway(_("The model could not be reached.")) from cause


def _seconds_until(retry_after: str) -> float | None:
    """The header holds seconds or a date."""
    for read in (float, lambda date: email.utils.parsedate_to_datetime(date).timestamp() - time.time()):
        with contextlib.suppress(ValueError, OverflowError):
            return min(seconds, LONGEST_REST_SECONDS) if (seconds := read(retry_after)) > 0 else None
    return None
