"""Send a teacher files from the store."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import PurePosixPath

from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from ojsite.admin.base import teacher_of
from ojsite.admin.uploads import Upload
from ojsite.pages.attachments import IMAGE_TYPES
from problems import store
from problems.models import Problem, Test
from problems.packages.text import CHUNK_BYTES


def download_test(request: HttpRequest, pk: int, test_pk: int, suffix: str) -> StreamingHttpResponse:
    managed = Problem.objects.managed_by(teacher_of(request))
    test = get_object_or_404(Test, problem__in=managed, problem__pk=pk, pk=test_pk)
    name = f"{test.name.replace('/', '-') or test.pk}.{suffix}"
    return _download(test.input_hash if suffix == "in" else test.answer_hash, name, "text/plain; charset=utf-8")


def download_attachment(request: HttpRequest, receipt: str) -> StreamingHttpResponse:
    """By receipt, because the preview shows images before they are saved."""
    if not (upload := Upload.of_receipt(receipt)) or upload.kind != "attachment":
        raise Http404
    content_type = IMAGE_TYPES.get(PurePosixPath(upload.name).suffix.lower(), "application/octet-stream")
    response = _download(upload.content_hash, upload.name, content_type)
    response["Cache-Control"] = "private, max-age=3600"
    return response


def _download(content_hash: str, name: str, content_type: str) -> StreamingHttpResponse:
    path = store.path(content_hash)

    # Under ASGI, Django would read a synchronous iterator into memory whole.
    async def chunks() -> AsyncIterator[bytes]:
        with path.open("rb") as file:
            while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
                yield chunk

    headers = {"Content-Disposition": content_disposition_header(True, name), "Content-Length": path.stat().st_size}
    return StreamingHttpResponse(chunks(), content_type=content_type, headers=headers)
