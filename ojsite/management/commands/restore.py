import os
import sys
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from accounts.management.base import SiteCommand
from judge.remote.marks import mark_folder
from ojsite.backup.reading import Reading
from ojsite.backup.restoring import MENDING, require_fit, restore
from ojsite.backup.telling import watched
from ojsite.secret_key import stored_secret_key


class Command(SiteCommand):
    help = "Restore a backup into an empty site that is stopped, on SQLite or PostgreSQL."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="what `backup` wrote, or - for standard input")
        parser.add_argument("--check", action="store_true", help="only verify the archive; the site may be running")
        parser.add_argument("--replace", action="store_true", help="delete all that this site holds")
        parser.add_argument("--mend", action="store_true", help=f"change what this database cannot hold: {MENDING}")

    def handle(self, *args: Any, file: str, check: bool, replace: bool, mend: bool, **options: Any) -> None:
        if file == "-" and sys.stdin.isatty():
            raise CommandError("The input is a terminal. Redirect it from a file; with `docker compose run`, add -T.")
        with watched() as watcher, nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as stream:
            if check:
                result = Reading(stream, watcher).go_through()
                if not mend:
                    require_fit(result)
            else:
                result = restore(stream, watcher, replace=replace, mend=mend)
                mark_folder()  # or a worker that starts before `serve` would take the folder for another site's
        self.stdout.write(f"The archive is whole: {result.contents}." if check else f"Restored {result.contents}.")
        if result.note_count:
            self.stdout.write(f"These values {'would be' if check else 'were'} mended:{result.notes}")
        if not check:
            self.tell_of_settings()

    def tell_of_settings(self) -> None:
        folder = settings.OJ_DATA_DIR
        if os.environ.get("OJ_SECRET_KEY", "").strip() not in ("", stored_secret_key(folder)):
            self.stdout.write("OJ_SECRET_KEY is not the backup's key. Unset it, or everyone is signed out.")
        if folder / "prompts" != settings.OJ_PROMPT_DIR and any(folder.glob("prompts/**/*.txt")):
            self.stdout.write(f"The backup's prompts are in {folder / 'prompts'}; OJ_PROMPT_DIR names another folder.")
