"""Packages to upload, and a stand-in for the worker that imports them."""

import io
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile

from authoring.importing.work import IMPORTS
from judge.queue.job import Priority


def package(title="Sum", folder="", **changes):
    files = {
        "problem.yaml": f"name: {title}\n",
        ".timelimit": "1\n",
        "problem_statement/problem.en.tex": "Print $a + b$.\n",
        "data/secret/1.in": "1 2\n",
        "data/secret/1.ans": "3\n",
    }
    return {folder + path: content for path, content in (files | changes).items() if content is not None}


def contest(*letters):
    return {path: content for letter in letters for path, content in package(letter.upper(), f"{letter}/").items()}


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def upload(files, name="set.zip"):
    return SimpleUploadedFile(name, files if isinstance(files, bytes) else zipped(files))


def take_a_turn():
    lease = IMPORTS.claim(Priority.BACKGROUND)
    if lease.is_suspect:
        lease.stand_trial()
    IMPORTS.work(lease)
    return lease.job
