"""What the site's commands have in common."""

from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection


class SiteCommand(BaseCommand):
    # Django's own options still work, but would bury a command's few in its help.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color", "--skip-checks"),
    }

    def say(self, line: str) -> None:
        """At once, even into a pipe."""
        self.stdout.write(line)
        self.stdout.flush()


class DatabaseCommand(SiteCommand):
    """For a command that may be the first thing run on a new site: it sets up an empty database.

    One that is in use is migrated by `serve` alone, which knows its own version.
    """

    def execute(self, *args: Any, **options: Any) -> Any:
        if not connection.introspection.table_names():
            call_command("migrate", verbosity=0)
        return super().execute(*args, **options)
