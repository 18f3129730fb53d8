from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from ojsite.migrated import create_tables

OTHER_AIMS = ("app_label", "fake", "plan", "check_unapplied", "prune")


class Command(migrate.Command):
    """Django's, but an empty database is given its tables directly."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not any(map(options.get, OTHER_AIMS)) and not connection.introspection.table_names():
            create_tables()
        super().handle(*args, **options)
