from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from accounts.management.base import DatabaseCommand
from aiassist.knowledge.importing.folder import CopyError
from aiassist.knowledge.importing.reading import read_copy
from aiassist.knowledge.importing.sites import CP_ALGORITHMS, OI_WIKI
from aiassist.knowledge.loading import load_collection, remove_collection
from aiassist.knowledge.upkeep import analyse_new

OUTCOMES = {
    "added": "added",
    "updated": "updated",
    "unchanged": "unchanged",
    "removed": "removed",
    "kept": "left as a teacher edited or deleted them",
}


class Command(DatabaseCommand):
    help = "Import local copies of OI Wiki or cp-algorithms into the library, or bring them up to date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a repository, or its docs or src")
        parser.add_argument(
            "--remove",
            action="append",
            default=[],
            choices=[OI_WIKI.collection, CP_ALGORITHMS.collection],
            help="first delete this collection, with any edits to it",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["paths"] or options["remove"]):
            raise CommandError("Give the PATH of a copy, or --remove and a collection.")
        for collection in options["remove"]:
            self.stdout.write(f"{collection}: {remove_collection(collection):,} removed")
        failed = 0
        for path in options["paths"]:
            try:
                self._import(path)
            except (CopyError, OSError) as error:
                failed += 1
                self.stderr.write(f"Could not import {path}: {error}")
        analyse_new()
        if failed:
            raise CommandError(f"Could not import {failed} of {len(options['paths'])} copies.")

    def _import(self, path: Path) -> None:
        copy = read_copy(path)
        counts = load_collection(copy.site.collection, copy.documents)
        outcome = ", ".join(f"{counts[key]:,} {words}" for key, words in OUTCOMES.items() if counts[key])
        self.stdout.write(f"{copy.site.collection}: {outcome}")
        for note in copy.notes:
            self.stdout.write(f"  {note}")
