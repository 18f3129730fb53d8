"""Send an exported problem."""

import asyncio
import json
from collections.abc import AsyncIterator

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from problems.exporting import Export


def download_of(package: Export) -> StreamingHttpResponse:
    # Under ASGI, Django would read a synchronous iterator into memory whole.
    async def chunks() -> AsyncIterator[bytes]:
        while (chunk := await asyncio.to_thread(next, package.chunks, None)) is not None:
            yield chunk

    headers = {"Content-Disposition": content_disposition_header(True, package.file_name), "Cache-Control": "no-store"}
    if package.notes:  # shortened, as proxies limit the size of headers
        headers["Assay-Notes"] = json.dumps([note[:200] for note in package.notes[:15]])
    return StreamingHttpResponse(chunks(), content_type="application/zip", headers=headers)
