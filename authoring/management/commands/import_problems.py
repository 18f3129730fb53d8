from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from accounts.management.base import DatabaseCommand
from accounts.models import User
from authoring.importing.finishing import Finisher, take_or_refuse
from authoring.importing.own_sandboxes import OwnSandboxes
from authoring.management.terminal import harmless, progress
from problems.importing import Importer, Outcome
from problems.packages.finding import find_packages


class Command(DatabaseCommand):
    help = "Import problem packages. A bad package is reported and the rest are still imported."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a folder, a zip or a file of problems")
        parser.add_argument("--publish", action="store_true", help="show the problems to students at once")
        parser.add_argument("--overwrite", action="store_true", help="discard edits made since the last import")
        parser.add_argument("--owner", metavar="NAME", help="the teacher who owns them (default: all teachers)")

    def handle(self, *args: Any, **options: Any) -> None:
        owner = None
        if options["owner"] is not None:
            owner = User.objects.filter(username=options["owner"]).first()
            if owner is None or not owner.is_teacher:
                raise CommandError(f"There is no teacher called {options['owner']}.")
        total = refused = 0
        with closing(OwnSandboxes()) as sandboxes:
            for found in (found for path in options["paths"] for found in find_packages(path)):
                with progress(f"{total + 1}. {found.name}") as announce:
                    finisher = Finisher(sandboxes, sandboxes.offers, announce)
                    importer = Importer(owner, options["publish"], options["overwrite"], prepare=finisher.prepare)
                    outcome = take_or_refuse(importer, found)
                total += 1
                refused += bool(outcome.errors)
                self._show(outcome)
        if refused:
            raise CommandError(f"Refused {refused} of {total} packages.")

    def _show(self, outcome: Outcome) -> None:
        if problem := outcome.problem:
            state = "published" if problem.published else "not published"
            action = "Created" if outcome.created else "Updated"
            out, line = (
                self.stdout,
                f"{action} {problem.slug}: {problem.title} ({problem.tests.count()} tests, {state})",
            )
        else:
            out, line = self.stderr, f"Refused {outcome.name}:"
        out.write(harmless(line))
        for message in outcome.errors + outcome.notes:
            out.write("  " + "\n    ".join(map(harmless, message.split("\n"))))
        out.flush()
