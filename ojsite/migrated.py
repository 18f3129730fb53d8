"""Whether the database has the tables of this version, and making them in an empty one."""

from collections.abc import Collection
from typing import Any

from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def count_unapplied_migrations() -> int:
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def why_database_is_not_ready() -> str:
    try:
        return "`serve` has not migrated it yet." if count_unapplied_migrations() else ""
    except DatabaseError as error:
        return str(error)
    finally:
        connection.close()


def create_tables(migrations: Collection[tuple[str, str]] | None = None) -> None:
    """As these migrations, or all, would leave an empty database. Running them takes ten times as long.

    So a migration may change tables and the rows in them, but must not add rows that a new site needs.
    """
    loader, record = MigrationLoader(None), MigrationRecorder.Migration
    applied = sorted(loader.graph.nodes if migrations is None else migrations)
    models: list[Any] = [record, *loader.project_state(applied).apps.get_models()]
    with connection.schema_editor() as editor:
        for model in (it for it in models if it._meta.can_migrate(connection)):
            editor.create_model(model)
        record.objects.bulk_create(record(app=app, name=name) for app, name in applied)
