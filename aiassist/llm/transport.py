"""One chat request, through the `openai` package, within a deadline and a size. Imported only when one is sent."""

import asyncio
from typing import Any

import httpx2
import openai

from aiassist.llm.errors import ModelFailed
from aiassist.llm.providers import Provider

BODY_LIMIT_BYTES = 1 << 20
CONNECT_SECONDS = 10


class _Transport(httpx2.AsyncHTTPTransport):
    """Decides what is sent and how much is read. The package alone would add headers from OPENAI_* variables."""

    def __init__(self, api_key: str) -> None:
        super().__init__()
        self._headers = {"Accept": "application/json", "Accept-Encoding": "identity", "User-Agent": "Assay"}
        if api_key:
            self._headers["Authorization"] = f"Bearer {api_key}"

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        headers = self._headers | {"Content-Type": "application/json"}
        timeouts = {"timeout": {"connect": CONNECT_SECONDS}}
        sent = httpx2.Request("POST", request.url, headers=headers, content=request.content, extensions=timeouts)
        response, body = await super().handle_async_request(sent), bytearray()
        try:
            async for chunk in response.aiter_raw():
                body += chunk
                if len(body) > BODY_LIMIT_BYTES:
                    raise ModelFailed("The model's reply was too large.")
        finally:
            await response.aclose()
        return httpx2.Response(response.status_code, content=bytes(body))


def post(provider: Provider, request: dict[str, Any], seconds: float) -> tuple[int, bytes]:
    """The status and body of the server's response."""
    # Only cancelling bounds a server that trickles bytes. `asyncio.run` would wait for a stuck name look-up.
    loop = asyncio.new_event_loop()
    try:
        return loop.run_until_complete(asyncio.wait_for(_post(provider, request), seconds))
    except TimeoutError:
        raise ModelFailed("The model did not answer in time.") from None
    except (openai.OpenAIError, httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
        cause = error.__cause__ or error
        raise cause if isinstance(cause, ModelFailed) else ModelFailed("The model could not be reached.") from cause
    finally:
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


async def _post(provider: Provider, request: dict[str, Any]) -> tuple[int, bytes]:
    # No proxy and no redirect: a student's code goes to the configured host alone.
    http = httpx2.AsyncClient(transport=_Transport(provider.api_key), trust_env=False, follow_redirects=False)
    # The package never learns the key, so it cannot log it.
    async with openai.AsyncOpenAI(base_url=provider.base_url, api_key="-", http_client=http, max_retries=0) as client:
        try:
            response = (await client.chat.completions.with_raw_response.create(**request)).http_response
        except openai.APIStatusError as refusal:
            response = refusal.response
        return response.status_code, response.content
