"""Serve the files of a statement. They are uploads, so none may ever run as a script or a page of this site."""

from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from ojsite.stored_files import stored_file
from problems.models import Attachment, Problem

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
    image_type = IMAGE_TYPES.get(PurePosixPath(name).suffix.lower())
    headers = {"ETag": f'"{content_hash}"', "Cache-Control": "private, no-cache", "Content-Security-Policy": POLICY}
    response = get_conditional_response(request, etag=headers["ETag"]) or stored_file(
        content_hash, name, image_type or "application/octet-stream", download=not image_type
    )
    for header, value in headers.items():
        response[header] = value  # a 304 too, whose headers replace those that the browser has kept
    return response
