"""Uploaded files wait in the data folder, where any worker finds them, until their import is done."""

import os
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files import File

from authoring.models.imports import Import
from judge.queue.job import Status

STRAY_SECONDS = 3600  # a younger folder may belong to a job that is about to be saved


def path_of(job: Import, index: int) -> Path:
    return _root() / job.upload.hex / str(index)


def keep(job: Import, files: Sequence[File]) -> None:
    path_of(job, 0).parent.mkdir(parents=True)
    for index, file in enumerate(files):
        with path_of(job, index).open("wb") as copy:
            copy.writelines(file.chunks())
            copy.flush()
            os.fsync(copy.fileno())


def remove(job: Import) -> None:
    """Also removes what a killed process, or a deleted user, has left."""
    shutil.rmtree(path_of(job, 0).parent, ignore_errors=True)
    needed = {upload.hex for upload in Import.objects.exclude(status=Status.DONE).values_list("upload", flat=True)}
    for folder in _root().glob("*"):
        with suppress(OSError):
            if folder.name not in needed and time.time() - folder.stat().st_mtime > STRAY_SECONDS:
                shutil.rmtree(folder)


def _root() -> Path:
    return settings.OJ_DATA_DIR / "uploads"
