from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from accounts.management.base import DatabaseCommand
from accounts.models import User
from problems.importing import Outcome, import_path


class Command(DatabaseCommand):
    help = "Import problem packages. A bad package is reported and the rest are still imported."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a package, or a folder or zip of them")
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
        for path in options["paths"]:
            for outcome in import_path(path, owner=owner, publish=options["publish"], overwrite=options["overwrite"]):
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
        # A package's text must not reach the terminal as control codes.
        for text in (line, *(f"  {message}" for message in outcome.errors + outcome.notes)):
            out.write("".join(char if char.isprintable() else " " for char in text))
