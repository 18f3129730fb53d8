from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.management.base import SiteCommand
from ojsite.doctor.checks import CHECKS, run_check
from ojsite.doctor.findings import FAIL, NOTE, OK
from ojsite.logs import without_secrets


class Command(SiteCommand):
    help = "Check everything that the site needs, and name each fault's cause and cure."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("names", nargs="*", metavar="CHECK", help=f"only these, of: {', '.join(CHECKS)}")
        parser.add_argument("--skip", action="append", default=[], metavar="CHECK", help="leave this one out")

    def handle(self, *args: Any, names: list[str], skip: list[str], **options: Any) -> None:
        if unknown := [name for name in (*names, *skip) if name not in CHECKS]:
            raise CommandError(f"There is no check {unknown[0]}. These exist: {', '.join(CHECKS)}.", returncode=2)
        styles = {OK: self.style.SUCCESS, NOTE: self.style.WARNING, FAIL: self.style.ERROR}
        failures = 0
        for name in [name for name in names or CHECKS if name not in skip]:
            for mark, subject, detail in run_check(name, traceback=options["traceback"]):
                line = without_secrets(f"{subject}: {detail}").replace("\n", "\n      ")
                self.say(f"{styles[mark](mark.ljust(4))}  {line}")
                failures += mark == FAIL
        if failures:
            raise CommandError(f"{failures} of the checks failed.")
