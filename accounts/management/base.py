"""For commands that may be the first thing run on a new site."""

from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection


class DatabaseCommand(BaseCommand):
    """Sets up an empty database. One that is in use is migrated by `serve` alone, which knows its own version."""

    def execute(self, *args: Any, **options: Any) -> Any:
        if not connection.introspection.table_names():
            call_command("migrate", verbosity=0)
        return super().execute(*args, **options)
