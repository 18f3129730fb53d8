"""Where workers on other machines fetch and push files. It opens to the worker secret alone.

It is plain ASGI, in front of Django: no session or token is looked at, no body is read before the secret is checked,
and no transfer holds a request thread.
"""

import asyncio
import contextlib
import hmac
import ipaddress
import json
import logging
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import IO, Any

from django.conf import settings

from aiassist.prompting.layers import file_texts
from authoring.importing import uploads
from judge.remote import frames, marks
from ojsite.threads import in_thread
from problems import store

NAMES_BYTES = frames.MOST_NAMES * 65
PUSH_BYTES = 4 << 30

log = logging.getLogger(__name__)


class Refused(Exception):
    """With a status."""


async def answer(scope: Any, receive: Any, send: Any) -> None:
    try:
        _admit(scope)
        body = await _reply_to(scope["method"], scope["path"].removeprefix("/worker-door/"), receive)
    except Refused as refusal:
        await send({"type": "http.response.start", "status": refusal.args[0], "headers": [(b"connection", b"close")]})
        return await send({"type": "http.response.body"})
    headers = {"assay-site": marks.of_folder(), "cache-control": "no-store", "x-accel-buffering": "no"}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": 200, "headers": encoded})
    if isinstance(body, bytes):
        return await send({"type": "http.response.body", "body": body})
    gone = asyncio.ensure_future(receive())  # all that can still come is a disconnection
    try:
        while not gone.done() and (chunk := await asyncio.to_thread(next, body, b"")):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        gone.cancel()


def _admit(scope: Any) -> None:
    if not (scope["scheme"] == "https" or settings.OJ_WORKER_NETWORK == "private" or _is_loopback(scope["client"])):
        raise Refused(403)
    given = dict(scope["headers"]).get(b"authorization", b"")
    if not hmac.compare_digest(given, f"Bearer {settings.OJ_WORKER_SECRET}".encode()):
        raise Refused(401)


def _is_loopback(client: tuple[str, int] | None) -> bool:
    """Behind a trusted proxy, the server has already put in the address that the proxy saw."""
    with contextlib.suppress(ValueError):
        return bool(client and ipaddress.ip_address(client[0]).is_loopback)
    return False


async def _reply_to(method: str, path: str, receive: Any) -> bytes | Iterator[bytes]:
    match method, path:
        case "GET", "hello":
            return json.dumps({"prompts": await asyncio.to_thread(file_texts), "time": time.time()}).encode()
        case "POST", "fetch":
            names = (await _text(receive)).split()
            if not all(map(frames.NAME.fullmatch, names)):
                raise Refused(400)
            return frames.written((name, _path_of(name)) for name in names)
        case "POST", "push":
            await _take(receive)
        case "POST", "drop-upload":
            await in_thread(uploads.remove_if_done, await _text(receive))
        case _:
            raise Refused(404)
    return b""


def _path_of(name: str) -> Path:
    return store.path(name) if store.HASH.fullmatch(name) else uploads.path_by_name(name)


async def _take(receive: Any) -> None:
    try:
        with tempfile.TemporaryFile(dir=settings.OJ_DATA_DIR) as spool:
            async for chunk in _body(receive, PUSH_BYTES):
                await asyncio.to_thread(spool.write, chunk)
            await asyncio.to_thread(_store, spool)
    except frames.Garbled:
        raise Refused(400) from None
    except OSError as error:
        log.error("A worker's files could not be stored: %s", error)
        raise Refused(507) from None


def _store(spool: IO[bytes]) -> None:
    spool.seek(0)
    with store.batch() as batch:
        for frame in frames.read(iter(lambda: spool.read(frames.CHUNK_BYTES), b"")):
            if batch.put(frame.chunks) != frame.name:
                raise frames.Garbled


async def _text(receive: Any) -> str:
    return b"".join([chunk async for chunk in _body(receive, NAMES_BYTES)]).decode("latin-1")


async def _body(receive: Any, left_bytes: int) -> AsyncIterator[bytes]:
    message: Any = {"more_body": True}
    while message.get("more_body"):
        if (message := await receive())["type"] != "http.request":
            raise Refused(400)
        chunk = message.get("body", b"")
        if (left_bytes := left_bytes - len(chunk)) < 0:
            raise Refused(413)
        yield chunk
