"""Serve the files of a statement. They are uploads, so none may ever run as a script or a page of this site."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path, PurePosixPath

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from problems import store
from problems.models import Attachment, Problem

CHUNK_BYTES = 256 << 10
IMAGE_TYPES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
# An SVG file that is opened by itself is a document. `sandbox` takes away its scripts and its origin.
POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"


@require_safe
def attachment(request: HttpRequest, slug: str, name: str) -> HttpResponseBase:
    problem = get_object_or_404(Problem.objects.visible_to(request.user).only("pk"), slug=slug)
    content_hash = get_object_or_404(Attachment, problem=problem, name=name).content_hash
    path, image_type = store.path(content_hash), IMAGE_TYPES.get(PurePosixPath(name).suffix.lower())
    headers = {"ETag": f'"{content_hash}"', "Cache-Control": "private, no-cache", "Content-Security-Policy": POLICY}
    response = get_conditional_response(request, etag=headers["ETag"]) or StreamingHttpResponse(
        _chunks(path),
        content_type=image_type or "application/octet-stream",
        headers={
            "Content-Length": path.stat().st_size,
            "Content-Disposition": content_disposition_header(as_attachment=not image_type, filename=name),
        },
    )
    for header, value in headers.items():
        response[header] = value  # a 304 too, whose headers replace those that the browser has kept
    return response


async def _chunks(path: Path) -> AsyncIterator[bytes]:
    with path.open("rb") as file:
        while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
            yield chunk
