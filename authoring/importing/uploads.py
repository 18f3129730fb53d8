"""Uploaded files wait in the site's data folder until their import is done. A remote worker fetches them from there."""

import os
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File

from authoring.models.imports import Import
from judge.queue.job import Status
from judge.remote.fitness import FITNESS, Unfit

STRAY_SECONDS = 3600  # a younger folder may belong to a job that is about to be saved


def path_of(job: Import, index: int) -> Path:
    name = f"{job.upload.hex}-{index}"
    return FITNESS.files.path(name) if FITNESS.files else path_by_name(name)


def path_by_name(name: str) -> Path:
    return _root().joinpath(*name.split("-"))


def keep(job: Import, files: Sequence[File]) -> None:
    path_of(job, 0).parent.mkdir(parents=True)
    for index, file in enumerate(files):
        with path_of(job, index).open("wb") as copy:
            copy.writelines(file.chunks())
            copy.flush()
            os.fsync(copy.fileno())


def remove(job: Import) -> None:
    """Also removes what a killed process, or a deleted user, has left."""
    if FITNESS.files:
        with suppress(Unfit):  # the next removal takes it for a stray
            FITNESS.files.site.drop_upload(job.upload.hex)
        return
    shutil.rmtree(path_of(job, 0).parent, ignore_errors=True)
    needed = {upload.hex for upload in Import.objects.exclude(status=Status.DONE).values_list("upload", flat=True)}
    for folder in _root().glob("*"):
        with suppress(OSError):
            if folder.name not in needed and time.time() - folder.stat().st_mtime > STRAY_SECONDS:
                shutil.rmtree(folder)


def remove_if_done(upload: str) -> None:
    with suppress(ValidationError):  # it is no UUID
        if job := Import.objects.filter(upload=upload, status=Status.DONE).first():
            remove(job)


def _root() -> Path:
    return settings.OJ_DATA_DIR / "uploads"
