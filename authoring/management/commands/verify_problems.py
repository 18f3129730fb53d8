from argparse import ArgumentParser
from contextlib import closing
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from accounts.management.base import DatabaseCommand
from authoring.importing.own_sandboxes import OwnSandboxes
from authoring.management.terminal import harmless, progress
from authoring.snapshot import Snapshot
from authoring.verifying.agreement import SEEDS_AND_SIZES, remarks_on_agreement
from authoring.verifying.grid import Grid, Row
from authoring.verifying.jobs import first_grid
from authoring.verifying.remarks import Remark, has_errors, remarks_on
from authoring.verifying.running import fill
from judge.publishing import what_it_got
from problems.models import Problem
from problems.packages.tree import PackageError
from problems.starters import read_starters, starter_names

DETAIL_LINES = 5


class Command(DatabaseCommand):
    help = "Run each problem's validators and solutions on every test. Fails if any has an error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="SLUG", help="default: all problems")
        parser.add_argument(
            "--starters",
            action="store_true",
            help="verify the starter packages as they ship, and compare each reference with its brute force",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        known = starter_names() if options["starters"] else list(Problem.objects.values_list("slug", flat=True))
        if unknown := sorted(set(options["slugs"]) - set(known)):
            raise CommandError(f"There is no problem called {', '.join(unknown)}.")
        slugs = [slug for slug in known if slug in options["slugs"] or not options["slugs"]]
        verify = self._verify_starter if options["starters"] else self._verify_saved
        try:
            with closing(OwnSandboxes()) as sandboxes:
                failed = [slug for slug in slugs if not verify(slug, sandboxes)]
        except PackageError as error:
            raise CommandError(f"There is no sandbox here; run this where the judge runs. {error.args[-1]}") from None
        if failed:
            raise CommandError(f"{len(failed)} of {len(slugs)} problems failed: {', '.join(failed)}.")
        self.stdout.write(f"{len(slugs)} of {len(slugs)} problems passed.")

    def _verify_saved(self, slug: str, sandboxes: OwnSandboxes) -> bool:
        if not (problem := Problem.objects.filter(slug=slug).first()):
            return self._tell([Remark("warning", f"{slug} was deleted meanwhile.")])
        return self._verify(Snapshot.of(problem), sandboxes)

    def _verify_starter(self, slug: str, sandboxes: OwnSandboxes) -> bool:
        [starter] = read_starters([slug])
        if not starter.rows:
            self._write(f"{slug}: cannot be read")
            return self._tell([Remark("error", error) for error in starter.report.errors])
        snapshot = Snapshot.of_unsaved(slug, starter.rows)
        passed = self._verify(snapshot, sandboxes)
        if not (remarks := remarks_on_agreement(snapshot, sandboxes, sandboxes.offers)):
            self._write(f"  ✓ The reference holds on {len(SEEDS_AND_SIZES)} generated inputs")
        return self._tell(remarks) and passed

    def _verify(self, snapshot: Snapshot, sandboxes: OwnSandboxes) -> bool:
        problem = snapshot.problem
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
        return self._tell(remarks)

    def _tell(self, remarks: list[Remark]) -> bool:
        """Whether they let the problem pass."""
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
