"""Send a file from the store."""

import asyncio
from collections.abc import AsyncIterator

from django.http import Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header

from problems import store

CHUNK_BYTES = 256 << 10


def stored_file(content_hash: str, name: str, content_type: str, *, download: bool = True) -> StreamingHttpResponse:
    if not (path := store.path(content_hash)).is_file():
        raise Http404

    # Under ASGI, Django would read a synchronous iterator into memory whole.
    async def chunks() -> AsyncIterator[bytes]:
        with path.open("rb") as file:
            while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
                yield chunk

    headers = {"Content-Disposition": content_disposition_header(download, name), "Content-Length": path.stat().st_size}
    return StreamingHttpResponse(chunks(), content_type=content_type, headers=headers)
