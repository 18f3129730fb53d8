"""Load the problems that ship with the site, each of them once."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.db import transaction

from problems.edits import add_editorial
from problems.importing import Importer, Outcome
from problems.models import Difficulty, LoadedStarter, Problem
from problems.packages.finding import find_packages
from problems.packages.formats import Found
from problems.packages.schema import Report
from problems.saving import Rows, prepare
from problems.topics import TOPICS

STARTER_DIR = Path(__file__).parent / "starter"
FIRST = "a-plus-b"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Starter:
    found: Found
    rows: Rows | None  # None where the report has errors
    report: Report


def starter_names() -> list[str]:
    return sorted(file.parent.name for file in STARTER_DIR.glob("*/problem.yaml"))


def read_starters(names: Iterable[str]) -> Iterator[Starter]:
    """Their files go into the store. No row is saved."""
    for found in (found for name in names for found in find_packages(STARTER_DIR / name)):
        report, rows = Report(), None
        with report.collecting():
            rows = prepare(found.read(report), found.name, report)
        yield Starter(found, None if report.errors else rows, report)


def load_starter_problems() -> list[Outcome]:
    """Import and publish the starter problems that were never loaded, in an order to learn them in."""
    done = set(LoadedStarter.objects.filter(editorial_loaded=True).values_list("name", flat=True))
    ready = []
    for starter in read_starters(name for name in starter_names() if name not in done):
        if starter.rows:
            ready.append((starter.found, starter.rows, starter.report))
        else:
            errors = " ".join(starter.report.errors)
            logger.error("The starter problem %s cannot be loaded: %s", starter.found.name, errors)
    ready.sort(key=lambda entry: _place(entry[0].name, entry[1]))
    return list(filter(None, (_load(*entry) for entry in ready)))


@transaction.atomic
def _load(found: Found, rows: Rows, report: Report) -> Outcome | None:
    # Of two processes that start together, the second waits here for the first, and then finds its row.
    if LoadedStarter.objects.get_or_create(name=found.name, defaults={"editorial_loaded": True})[1]:
        return Importer(None, publish=True, kind="starter").save(found, rows, report)
    if LoadedStarter.objects.filter(name=found.name, editorial_loaded=False).update(editorial_loaded=True):
        # Under another statement it may have become another problem, which the editorial does not solve.
        same = Problem.objects.filter(origin=f"starter:{found.name}", statement=rows.fields["statement"], editorial="")
        for problem in same.select_for_update():
            add_editorial(problem, rows.fields.get("editorial", ""))
    return None


def _place(name: str, rows: Rows) -> tuple[bool, int, int, list[int]]:
    """The easiest first and, among equals, no problem before those on its prerequisites."""
    topics, order = [tag.topic for tag in rows.tags], list(TOPICS)
    difficulty = [*Difficulty.values, None].index(rows.fields.get("difficulty"))
    return name != FIRST, difficulty, max(map(_depth, topics), default=0), [order.index(topic) for topic in topics]


@cache
def _depth(topic: str) -> int:
    return max((_depth(needed) + 1 for needed in TOPICS[topic].prerequisites), default=0)
