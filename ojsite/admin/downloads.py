"""Send a teacher files from the store."""

from pathlib import PurePosixPath

from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404

from ojsite.admin.base import teacher_of
from ojsite.admin.uploads import Upload
from ojsite.pages.attachments import IMAGE_TYPES
from ojsite.stored_files import stored_file
from problems.models import Problem, Test


def download_test(request: HttpRequest, pk: int, test_pk: int, suffix: str) -> StreamingHttpResponse:
    managed = Problem.objects.managed_by(teacher_of(request))
    test = get_object_or_404(Test, problem__in=managed, problem__pk=pk, pk=test_pk)
    name = f"{test.name.replace('/', '-') or test.pk}.{suffix}"
    return stored_file(test.input_hash if suffix == "in" else test.answer_hash, name, "text/plain; charset=utf-8")


def download_attachment(request: HttpRequest, receipt: str) -> StreamingHttpResponse:
    """By receipt, because the preview shows images before they are saved."""
    if not (upload := Upload.of_receipt(receipt)) or upload.kind == "text":
        raise Http404
    content_type = IMAGE_TYPES.get(PurePosixPath(upload.name).suffix.lower(), "application/octet-stream")
    response = stored_file(upload.content_hash, upload.name, content_type)
    response["Cache-Control"] = "private, max-age=3600"
    return response
