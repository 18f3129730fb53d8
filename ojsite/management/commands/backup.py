import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.management.base import SiteCommand
from ojsite.backup.making import back_up, keep_earlier, replacing
from ojsite.backup.telling import watched


class Command(SiteCommand):
    help = "Write the database, the test data and the secret key into one archive. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="such as assay.tar.gz, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-" and sys.stdout.isatty():
            raise CommandError("The output is a terminal. Redirect it to a file; with `docker compose exec`, add -T.")
        with watched() as watcher, nullcontext(sys.stdout.buffer) if file == "-" else replacing(Path(file)) as stream:
            result = back_up(stream, watcher)
            stream.flush()
            kept = keep_earlier(Path(file).resolve(), result.notes) if result.note_count and file != "-" else None
        (self.stderr if file == "-" else self.stdout).write(f"Backed up {result.contents}.", style_func=str)
        if result.note_count:
            earlier = f"\nAn earlier backup, which may hold them, is kept as {kept}." if kept else ""
            raise CommandError(f"The backup can be restored, but the site has lost files:{result.notes}{earlier}")
