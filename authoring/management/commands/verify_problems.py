from argparse import ArgumentParser
from contextlib import closing
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from accounts.management.base import DatabaseCommand
from authoring.importing.own_sandboxes import OwnSandboxes
from authoring.management.terminal import harmless, progress
from authoring.snapshot import Snapshot
from authoring.verifying.grid import Grid, Row
from authoring.verifying.jobs import first_grid
from authoring.verifying.remarks import Remark, has_errors, remarks_on
from authoring.verifying.running import fill
from judge.publishing import what_it_got
from problems.models import Problem
from problems.packages.tree import PackageError

DETAIL_LINES = 5


class Command(DatabaseCommand):
    help = "Run each problem's validators and solutions on every test. Fails if any has an error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="SLUG", help="default: all problems")

    def handle(self, *args: Any, **options: Any) -> None:
        problems = Problem.objects.filter(slug__in=options["slugs"]) if options["slugs"] else Problem.objects.all()
        if unknown := sorted(set(options["slugs"]) - {problem.slug for problem in problems}):
            raise CommandError(f"There is no problem called {', '.join(unknown)}.")
        try:
            with closing(OwnSandboxes()) as sandboxes:
                failed = [problem.slug for problem in problems if not self._verify(problem, sandboxes)]
        except PackageError as error:
            raise CommandError(f"There is no sandbox here; run this where the judge runs. {error.args[-1]}") from None
        if failed:
            raise CommandError(f"{len(failed)} of {len(problems)} problems failed: {', '.join(failed)}.")
        self.stdout.write(f"{len(problems)} of {len(problems)} problems passed.")

    def _verify(self, problem: Problem, sandboxes: OwnSandboxes) -> bool:
        snapshot = Snapshot.of(problem)
        self._write(f"{problem.slug}: {len(snapshot.tests):,} tests")
        try:
            grid = first_grid(snapshot, sandboxes.offers)
        except ValidationError as refusal:
            remarks = [Remark("error", message) for message in refusal.messages]
        else:
            with progress(problem.slug) as announce:
                for stage in fill(grid, snapshot, sandboxes, sandboxes.offers):
                    announce(stage)
            for row in grid.solutions:
                self._write(f"  {_summary(grid, row)}")
            remarks = remarks_on(grid)
        for remark in remarks:
            self._write(f"  {remark.level.capitalize()}: {remark.message}")
            for line in remark.detail.splitlines()[:DETAIL_LINES]:
                self._write(f"    {line}")
        return not has_errors(remarks)

    def _write(self, line: str) -> None:
        self.stdout.write(harmless(line))
        self.stdout.flush()


def _summary(grid: Grid, row: Row) -> str:
    if not row.verdict:
        return f"- {row.name} was not run"
    got = what_it_got(row.expected, row.verdict, row.score, row.max_score)
    told = f"{'✓' if row.as_labelled else '✗'} {row.name} {got}"
    if (index := grid.slowest(row)) is None:
        return told
    return f"{told}, {row.cells[index].time_ms:,} of {grid.limit_ms(row, index):,} ms"
