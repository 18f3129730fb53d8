"""Export a problem as an ICPC package, which imports again unchanged."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from problems import store
from problems.models import Problem
from problems.packages.icpc.writer import write_package
from problems.packages.icpc.zipping import zip_chunks
from problems.packages.rules import Frame, Group
from problems.packages.schema import Case, Judging, Package, Source, Statement
from problems.packages.tree import File, PackageError


@dataclass(frozen=True)
class Export:
    file_name: str
    notes: list[str]  # where other ICPC tools would judge it differently
    chunks: Iterator[bytes]  # of the zip. Reading them asks nothing of the database


def export(problem: Problem) -> Export:
    """It holds hidden tests and solutions, so it is only for those who manage the problem.

    Raises PackageError, before any chunk is made, if a stored file is missing or the package would be past the limits.
    """
    with transaction.atomic():
        # An import holds this row while it writes, so the parts below belong to one version.
        problem = Problem.objects.select_for_update().get(pk=problem.pk)
        package = _package(problem)
    identity = uuid.uuid5(uuid.NAMESPACE_URL, f"assay:{problem.pk}:{problem.created_at.isoformat()}")
    written = write_package(package, str(identity))
    return Export(f"{problem.slug}.zip", written.notes, zip_chunks(problem.slug, written.files))


def _package(problem: Problem) -> Package:
    groups = [Group(**group) for group in problem.groups]
    frames = {language: Frame(**frame) for language, frame in problem.frames.items()}
    attachments = {row.name: _stored(row.content_hash) for row in problem.attachments.all()}
    return Package(
        title=problem.title,
        statement=Statement(problem.statement, attachments=attachments),
        judging=_copy(Judging, problem, groups=groups, frames=frames),
        tests=[
            _copy(Case, row, input=_stored(row.input_hash), answer=_stored(row.answer_hash))
            for row in problem.tests.all()
        ],
        programs=[
            _copy(Source, row, files={path: _stored(content_hash) for path, content_hash in row.files.items()})
            for row in problem.programs.all()
        ],
        credit=problem.credit,
        difficulty=problem.difficulty,
        keywords=[tag.topic for tag in problem.tags.all()],
        editorial=problem.editorial,
    )


def _copy(kind: Any, row: object, **given: object) -> Any:
    return kind(**{it.name: getattr(row, it.name) for it in fields(kind) if it.name not in given}, **given)


def _stored(content_hash: str) -> File:
    path = store.path(content_hash)
    if not path.is_file():
        raise PackageError(_("{name}: is missing from the store.").format(name=content_hash))
    return File(content_hash, path.stat().st_size, lambda: path.open("rb"))
