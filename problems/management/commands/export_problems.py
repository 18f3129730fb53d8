from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import CommandError

from accounts.management.base import DatabaseCommand
from problems.exporting import export
from problems.models import Problem
from problems.packages.tree import PackageError


class Command(DatabaseCommand):
    help = "Export problems as ICPC packages, each to SLUG.zip."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="+", metavar="SLUG")
        parser.add_argument("--to", type=Path, default=Path(), metavar="FOLDER", help="(default: the current one)")

    def handle(self, *args: Any, **options: Any) -> None:
        problems = Problem.objects.in_bulk(options["slugs"], field_name="slug")
        if unknown := [slug for slug in options["slugs"] if slug not in problems]:
            raise CommandError(f"There is no problem with the slug {' or '.join(unknown)}.")
        failed = 0
        for problem in problems.values():
            try:
                self._write(problem, options["to"])
            except (PackageError, OSError) as error:
                failed += 1
                self.stderr.write(f"Could not export {problem.slug}: {error}")
        if failed:
            raise CommandError(f"Could not export {failed} of {len(problems)} problems.")

    def _write(self, problem: Problem, folder: Path) -> None:
        exported = export(problem)
        folder.mkdir(parents=True, exist_ok=True)
        # An earlier export is replaced only by a whole one.
        with TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch, exported.file_name)
            with draft.open("wb") as file:
                file.writelines(exported.chunks)
            target = draft.replace(folder / exported.file_name)
        self.stdout.write(f"Wrote {target}")
        for note in exported.notes:
            self.stdout.write(f"  {note}")
