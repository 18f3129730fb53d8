"""Import problem packages: which problem a package becomes, and under which slug."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from typing import Literal

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.models import User
from problems.models import Problem
from problems.packages.formats import Found
from problems.packages.schema import Package, Report
from problems.saving import Rows, prepare, save

MAX_MESSAGES = 100
SAVE_ATTEMPTS = 3


@dataclass(frozen=True)
class Outcome:
    """What became of one package. With errors there is no problem, and nothing was changed."""

    name: str  # of the package's folder or zip
    problem: Problem | None = None
    created: bool = False
    notes: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()


@dataclass(frozen=True)
class Importer:
    """Without `publish`, a new problem is a draft and an updated one stays as it was. Without `overwrite`, a package
    that would undo edits made since its last import is refused.
    """

    owner: User | None
    publish: bool = False
    overwrite: bool = False
    kind: Literal["path", "upload", "starter"] = "path"
    prepare: Callable[[Package, str, Report], Rows] = prepare  # a layer with a sandbox gives one that does more
    record: Callable[[Outcome], object] = lambda _outcome: None  # in the transaction that saves the problem, if any

    def take(self, found: Found) -> Outcome:
        """Bad input is an outcome with errors, not an exception."""
        report = Report()
        with report.collecting():
            package = found.read(report)
            rows = self.prepare(package, found.name, report)
            if not report.errors:
                return self.save(found, rows, report, titled=bool(package.title))
        return self.refuse(found.name, report.errors)

    def refuse(self, name: str, errors: list[str]) -> Outcome:
        self.record(outcome := Outcome(name, errors=_capped(errors)))
        return outcome

    def save(self, found: Found, rows: Rows, report: Report, *, titled: bool = True) -> Outcome:
        for _attempt in range(SAVE_ATTEMPTS - 1):
            with suppress(IntegrityError):  # another import took the slug in the same moment
                return self._save(found, rows, report, titled)
        return self._save(found, rows, report, titled)

    @transaction.atomic
    def _save(self, found: Found, rows: Rows, report: Report, titled: bool) -> Outcome:
        origin = _origin(self.kind, found.name if self.kind == "starter" else found.location)
        wanted = _wanted_slug(found.name, rows.fields["title"])
        # In this order, a twin of this import is either found below or collides with the slug.
        new = Problem(slug=_free_slug(wanted), owner=self.owner, origin=origin)
        problem = _earlier_import(rows, self.owner, origin, titled) or new
        told = Report(notes=list(report.notes))
        if problem is new and new.slug != wanted:
            told.notes.insert(
                0,
                _("Another problem has the slug {wanted}, so this one is {slug}.").format(wanted=wanted, slug=new.slug),
            )
        if not all(test.is_sample for test in rows.tests):
            problem.published |= self.publish
        elif not problem.published:
            lack = _("It stays a draft: it has no tests.")
            if rows.tests:
                lack = _("It stays a draft: it has no hidden tests, so printing the samples' answers would pass.")
            told.notes.insert(0, " ".join([lack, _("Add some in the admin, and publish it there.")]))
        save(problem, rows, told, overwrite=self.overwrite)
        self.record(outcome := Outcome(found.name, problem, created=problem is new, notes=_capped(told.notes)))
        return outcome


def _origin(kind: str, location: str) -> str:
    if len(location) > 400:
        location = location[:400] + hashlib.sha256(location.encode()).hexdigest()
    return f"{kind}:{location}"


def _earlier_import(rows: Rows, owner: User | None, origin: str, titled: bool) -> Problem | None:
    candidates = list(Problem.objects.select_for_update().filter(owner=owner, origin=origin))
    if not origin.startswith("upload:"):
        return next(iter(candidates), None)
    # Unrelated uploads are often all called problems.zip, so here the name alone is not enough to overwrite by.
    same_text = (problem for problem in candidates if _reads_the_same(problem, rows, titled))
    tests = {(test.input_hash, test.answer_hash) for test in rows.tests}
    same_tests = (
        problem
        for problem in candidates
        if tests and 2 * len(tests & set(problem.tests.values_list("input_hash", "answer_hash"))) >= len(tests)
    )
    return next(same_text, None) or next(same_tests, None)


def _reads_the_same(problem: Problem, rows: Rows, titled: bool) -> bool:
    if titled:
        return problem.title == rows.fields["title"]
    # The title then only repeats the folder's name, and the statement may be no more than a link to statement.pdf.
    same_files = {it.content_hash for it in problem.attachments.all()} == {it.content_hash for it in rows.attachments}
    return bool(problem.statement) and problem.statement == rows.fields["statement"] and same_files


def _wanted_slug(name: str, title: str) -> str:
    as_it_is = name if re.fullmatch(r"[-\w]+", name, re.ASCII) else ""
    return (as_it_is or slugify(name) or slugify(title) or "problem")[:80]


def _free_slug(wanted: str) -> str:
    stem = wanted[:70]
    taken = set(Problem.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for slug in chain([wanted], (f"{stem}-{number}" for number in count(2))) if slug not in taken)


def _capped(messages: list[str]) -> tuple[str, ...]:
    more = len(messages) - MAX_MESSAGES
    return (*messages[:MAX_MESSAGES], *([_("… and {count:,} more.").format(count=more)] if more > 0 else []))
