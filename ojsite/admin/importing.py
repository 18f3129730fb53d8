"""The pages that start an import, and follow it."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from authoring.importing.actions import start_import
from authoring.models.imports import Import, ImportResult
from judge.availability import trouble
from judge.errors import TooMany
from ojsite.admin.base import admin_page, teacher_of
from problems.packages.tree import MAX_ENTRIES

RECENT = 20


def import_packages(request: HttpRequest) -> HttpResponse:
    teacher, errors = teacher_of(request), []
    if request.method == "POST":
        ticks = {name: name in request.POST for name in ("publish", "overwrite")}
        try:
            return redirect("admin:import", start_import(teacher, request.FILES.getlist("packages"), **ticks).pk)
        except ValidationError as error:
            errors = error.messages
        except TooMany as error:
            errors = [str(error)]
    recent = list(Import.objects.visible_to(teacher).with_counts()[:RECENT])
    return admin_page(
        request,
        "import",
        title=_("Import packages"),
        errors=errors,
        recent=recent,
        busy=not all(job.done for job in recent),
        max_files=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        max_bytes=settings.OJ_ADMIN_UPLOAD_BYTES,
        max_entries=MAX_ENTRIES,
    )


def show_import(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Import.objects.visible_to(teacher_of(request)).with_counts(), pk=pk)
    packages = list(job.packages.all())
    return admin_page(
        request,
        "import_progress",
        title=_("Import of {job}").format(job=job),
        job=job,
        trouble="" if job.done else trouble(),
        refused=[package for package in packages if package.result == ImportResult.REFUSED],
        imported=[package for package in packages if package.result != ImportResult.REFUSED],
    )
