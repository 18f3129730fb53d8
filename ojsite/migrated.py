"""Whether the database has the tables of this version."""

from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor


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
