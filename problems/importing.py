"""Import problem packages: which problem a package becomes, and under which slug."""

import hashlib
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from accounts.models import User
from problems.models import Difficulty, LoadedStarter, Problem
from problems.packages.finding import Found, find_packages
from problems.packages.schema import Report
from problems.packages.tree import PackageError
from problems.saving import Rows, prepare, save

STARTER_DIR = Path(__file__).parent / "starter"
MAX_MESSAGES = 100
SAVE_ATTEMPTS = 3

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    """What became of one package. With errors there is no problem, and nothing was changed."""

    name: str  # of the package's folder or zip
    problem: Problem | None = None
    created: bool = False
    notes: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()


def import_path(
    path: Path, *, owner: User | None, publish: bool, name: str | None = None, overwrite: bool = False
) -> Iterator[Outcome]:
    """Import a package folder, a zip, or a folder or zip of several packages, one for each step of the iterator.

    `name` is an upload's original file name. There is always at least one outcome: bad input is an outcome with
    errors, not an exception. Without `publish`, a new problem is a draft and an updated one stays as it was.
    Without `overwrite`, a package that would undo edits made since its last import is refused.
    """
    for found in find_packages(path, name):
        report = Report()
        if rows := _read(found, report):
            origin = _origin("upload" if name else "path", found.location)
            yield _save(found.name, rows, report, owner=owner, origin=origin, publish=publish, overwrite=overwrite)
        else:
            yield Outcome(found.name, errors=_capped(report.errors))


def load_starter_problems() -> list[Outcome]:
    """Import and publish the starter problems that were never loaded, the easiest first."""
    loaded = set(LoadedStarter.objects.values_list("name", flat=True))
    folders = [file.parent for file in sorted(STARTER_DIR.glob("*/problem.yaml")) if file.parent.name not in loaded]
    ready = []
    for found in (found for folder in folders for found in find_packages(folder)):
        report = Report()
        if rows := _read(found, report):
            ready.append((found.name, rows, report))
        else:
            logger.error("The starter problem %s cannot be loaded: %s", found.name, " ".join(report.errors))
    order = [*Difficulty.values, None]
    outcomes = []
    for name, rows, report in sorted(ready, key=lambda entry: order.index(entry[1].fields.get("difficulty"))):
        with transaction.atomic():
            # Of two processes that start together, the second waits here for the first, and then finds its row.
            if LoadedStarter.objects.get_or_create(name=name)[1]:
                outcomes.append(_save(name, rows, report, owner=None, origin=_origin("starter", name), publish=True))
    return outcomes


def _read(found: Found, report: Report) -> Rows | None:
    rows = None
    with report.collecting():
        rows = prepare(found.read(report), found.name, report)
    return None if report.errors else rows


def _origin(kind: str, location: str) -> str:
    if len(location) > 400:
        location = location[:400] + hashlib.sha256(location.encode()).hexdigest()
    return f"{kind}:{location}"


def _save(
    name: str, rows: Rows, report: Report, *, owner: User | None, origin: str, publish: bool, overwrite: bool = False
) -> Outcome:
    wanted = _wanted_slug(name, rows.fields["title"])
    for attempt in count(1):
        try:
            with transaction.atomic():
                # In this order, a twin of this import is either found below or collides with the slug.
                new = Problem(slug=_free_slug(wanted), owner=owner, origin=origin)
                problem = _earlier_import(rows, owner, origin) or new
                problem.published |= publish
                save(problem, rows, report, overwrite=overwrite)
            break
        except PackageError as error:
            return Outcome(name, errors=error.args)
        except IntegrityError:  # another import took the slug in the same moment
            if attempt == SAVE_ATTEMPTS:
                raise
    if problem is new and new.slug != wanted:
        report.notes.insert(0, f"Another problem has the slug {wanted}, so this one is {new.slug}.")
    return Outcome(name, problem, created=problem is new, notes=_capped(report.notes))


def _earlier_import(rows: Rows, owner: User | None, origin: str) -> Problem | None:
    candidates = list(Problem.objects.select_for_update().filter(owner=owner, origin=origin))
    if not origin.startswith("upload:"):
        return next(iter(candidates), None)
    # Unrelated uploads are often all called problems.zip, so here the name alone is not enough to overwrite by.
    tests = {(test.input_hash, test.answer_hash) for test in rows.tests}
    same_title = (problem for problem in candidates if problem.title == rows.fields["title"])
    same_tests = (
        problem
        for problem in candidates
        if 2 * len(tests & set(problem.tests.values_list("input_hash", "answer_hash"))) >= len(tests)
    )
    return next(same_title, None) or next(same_tests, None)


def _wanted_slug(name: str, title: str) -> str:
    as_it_is = name if re.fullmatch(r"[-\w]+", name, re.ASCII) else ""
    return (as_it_is or slugify(name) or slugify(title) or "problem")[:80]


def _free_slug(wanted: str) -> str:
    stem = wanted[:70]
    taken = set(Problem.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for slug in chain([wanted], (f"{stem}-{number}" for number in count(2))) if slug not in taken)


def _capped(messages: list[str]) -> tuple[str, ...]:
    more = len(messages) - MAX_MESSAGES
    return (*messages[:MAX_MESSAGES], *([f"… and {more:,} more."] if more > 0 else []))
