"""The page that imports problem packages."""

import tempfile
from pathlib import Path

from django.conf import settings
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse

from ojsite.admin.base import admin_page, teacher_of
from problems.importing import Outcome, import_path
from problems.models import Problem


def import_packages(request: HttpRequest) -> HttpResponse:
    outcomes = [outcome for file in request.FILES.getlist("packages") for outcome in _import(request, file)]
    model_admin = admin.site.get_model_admin(Problem)
    for outcome in outcomes:
        if outcome.problem:
            log = model_admin.log_addition if outcome.created else model_admin.log_change
            log(request, outcome.problem, f"Imported {outcome.name}.")
    return admin_page(
        request,
        "import",
        title="Import packages",
        outcomes=outcomes,
        nothing_chosen=request.method == "POST" and not outcomes,
        max_files=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        max_bytes=settings.OJ_ADMIN_UPLOAD_BYTES,
    )


def _import(request: HttpRequest, file: UploadedFile) -> list[Outcome]:
    # Django keeps a small upload in memory, and the importer reads from a path.
    with tempfile.TemporaryDirectory() as folder:
        if hasattr(file, "temporary_file_path"):
            path = Path(file.temporary_file_path())
        else:
            path = Path(folder, "package")
            path.write_bytes(file.read())
        publish, overwrite = "publish" in request.POST, "overwrite" in request.POST
        return list(import_path(path, owner=teacher_of(request), publish=publish, name=file.name, overwrite=overwrite))
