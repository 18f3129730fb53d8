"""Ask the operator's embedding server for vectors. No other is ever called."""

import threading
import time
from concurrent.futures import Future
from functools import cache
from typing import Any

import httpx2
import numpy as np
from django.conf import settings
from numpy.typing import NDArray
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from aiassist.llm.providers import Provider

MAX_REPLY_BYTES = 16 << 20
TOO_SLOW = "The embedding server did not answer in time."


class EmbeddingFailed(Exception):
    """Its message holds nothing that the server said, so it is safe to log and to show."""


class InputRefused(EmbeddingFailed):
    """Usually, a text or a batch is too long for the model."""


class _Item(BaseModel):
    index: int = 0
    embedding: list[FiniteFloat] = Field(min_length=1, max_length=16_384)


class _Reply(BaseModel):
    data: list[_Item]


def embedding_server() -> Provider | None:
    return Provider(**settings.OJ_EMBEDDING_SERVER) if settings.OJ_EMBEDDING_SERVER else None


def embed(server: Provider, texts: list[str], seconds: float) -> NDArray[np.float32]:
    """One row of length 1 for each text."""
    reply: Future[bytes] = Future()

    def ask() -> None:
        try:
            reply.set_result(_post(server, texts, seconds))
        except EmbeddingFailed as error:
            reply.set_exception(error)

    # A socket's time-out bounds neither a name look-up nor a server that trickles its headers.
    threading.Thread(target=ask, name="embedding", daemon=True).start()
    try:
        items = sorted(_Reply.model_validate_json(reply.result(seconds)).data, key=lambda item: item.index)
    except TimeoutError:
        raise EmbeddingFailed(TOO_SLOW) from None
    except ValidationError:
        items = []
    if len(items) != len(texts) or len({len(item.embedding) for item in items}) != 1:
        raise EmbeddingFailed("The embedding server's reply does not hold one vector for each text.")
    vectors = np.array([item.embedding for item in items])
    if not (lengths := np.linalg.norm(vectors, axis=1, keepdims=True)).all():
        raise EmbeddingFailed("The embedding server gave a vector of zeros.")
    return np.asarray(vectors / lengths, np.float32)


@cache
def _client() -> httpx2.Client:
    # No proxy and no redirect: what a student asks goes to the configured host alone.
    return httpx2.Client(trust_env=False, follow_redirects=False, headers={"User-Agent": "Assay"})


def _post(server: Provider, texts: list[str], seconds: float) -> bytes:
    headers = {"Accept-Encoding": "identity"} | (
        {"Authorization": f"Bearer {server.api_key}"} if server.api_key else {}
    )
    request: dict[str, Any] = {"model": server.model, "input": [it.encode(errors="replace").decode() for it in texts]}
    url, body, deadline = f"{server.base_url}/embeddings", bytearray(), time.monotonic() + seconds
    try:
        with _client().stream("POST", url, json=request, headers=headers, timeout=seconds) as response:
            if (status := response.status_code) != 200:
                # llama.cpp answers 500 to a text that is longer than its batch.
                failure = InputRefused if status in (400, 413, 422, 500) else EmbeddingFailed
                raise failure(f"The embedding server answered with status {status}.")
            for piece in response.iter_raw():
                body += piece
                if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                    raise EmbeddingFailed("The embedding server's reply was too long.")
    except httpx2.TimeoutException:
        raise EmbeddingFailed(TOO_SLOW) from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError):
        raise EmbeddingFailed("The embedding server could not be reached.") from None
    return bytes(body)
