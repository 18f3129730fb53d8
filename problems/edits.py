"""Notice when an import would replace what a teacher has changed since the last one."""

import hashlib
import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from problems.models import Problem, Program, Test
from problems.packages.tree import PackageError
from problems.versions import JUDGING_FIELDS, OPTIONS, options_set

FIELDS = ("title", "statement", "credit", "difficulty", *JUDGING_FIELDS)
ALWAYS_WRITTEN = ("tests", "programs", "attachments", "judging options", "tests' options", "programs' options")
PARTS = {
    "editorial": pgettext_lazy("of a problem", "editorial"),
    "tests": pgettext_lazy("of a problem", "tests"),
    "programs": pgettext_lazy("of a problem", "programs"),
    "attachments": pgettext_lazy("of a problem", "attachments"),
    "topics": pgettext_lazy("of a problem", "topics"),
    "judging options": pgettext_lazy("of a problem", "judging options"),
    "tests' options": pgettext_lazy("of a problem", "tests' options"),
    "programs' options": pgettext_lazy("of a problem", "programs' options"),
}
HELD_BACK = "held back"  # among the digests: those of a problem whose import waits in a change


@contextmanager
def protecting_edits(problem: Problem, written: Collection[str], *, overwrite: bool) -> Iterator[None]:
    """Surround an import's writing of these parts, in a transaction, which the PackageError then undoes."""
    before = _digests(problem) if problem.pk and not overwrite else {}
    yield
    after, recorded = _digests(problem), dict(problem.import_digests)
    recorded.setdefault("editorial", _digest({}))  # a problem from before there were editorials came with none
    held_back = recorded.pop(HELD_BACK, {})
    # An edit that the package has too is not lost.
    unedited = {part: (recorded.get(part, _digest({})), after[part], held_back.get(part)) for part in before}
    if lost := [part for part in before if before[part] not in unedited[part]]:
        raise PackageError(
            _(
                "The problem {slug} was edited after its last import, and this one would undo the changes to its "
                "{parts}. Make the same changes in the package or, to discard them, import with --overwrite "
                "(in the admin, tick “Overwrite edits”)."
            ).format(slug=problem.slug, parts=", ".join(map(_label, lost)))
        )
    # A part that this package is silent about keeps its old digest, so that its edits stay known to a later import.
    problem.import_digests = after | {part: digest for part, digest in recorded.items() if part not in written}
    problem.save(update_fields=["import_digests"])


def note_held_back(problem: Problem) -> None:
    """Part of the import waits in a change. Whether that is applied or not, it is no edit by the teacher."""
    held = ("statement", *JUDGING_FIELDS, *ALWAYS_WRITTEN)
    problem.import_digests[HELD_BACK] = {part: digest for part, digest in _digests(problem).items() if part in held}
    problem.save(update_fields=["import_digests"])


def add_editorial(problem: Problem, editorial: str) -> None:
    """As part of the problem's import, so that a later one does not take it for an edit."""
    problem.editorial = editorial
    problem.import_digests["editorial"] = _digest(editorial or {})
    problem.save(update_fields=["editorial", "import_digests", "updated_at"])


def _digests(problem: Problem) -> dict[str, str]:
    own = Problem.objects.values(*FIELDS, "editorial", *OPTIONS[Problem]).get(pk=problem.pk)
    parts: dict[str, Any] = {
        **{name: own[name] for name in FIELDS},
        "editorial": own["editorial"] or {},
        "tests": list(problem.tests.values_list("name", "is_sample", "input_hash", "answer_hash")),
        "programs": sorted(problem.programs.values_list("name", "role", "language", "source", "expected_verdict")),
        "attachments": sorted(problem.attachments.values_list("name", "content_hash")),
        "topics": sorted(problem.tags.values_list("topic", flat=True)),
        "judging options": options_set(Problem, own),
        "tests' options": _options_by_name(problem.tests.all()),
        "programs' options": _options_by_name(problem.programs.all()),
    }
    return {part: _digest(value) for part, value in parts.items()}


def _options_by_name(rows: QuerySet[Test] | QuerySet[Program]) -> dict[str, Any]:
    found = ((row["name"], options_set(rows.model, row)) for row in rows.values("name", *OPTIONS[rows.model]))
    return {name: options for name, options in found if options}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _label(part: str) -> str:
    return str(getattr(Problem._meta.get_field(part), "verbose_name", part)) if part in FIELDS else str(PARTS[part])
