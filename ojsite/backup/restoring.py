"""Put a backup in a site's place. All is built and checked on the side first, so that a failure changes nothing."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.apps import apps
from django.conf import settings
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from aiassist.models import Collection
from judge.models import WorkerReport
from ojsite.backup import files
from ojsite.backup.archive import BackupError
from ojsite.backup.databases import Database, own_tables, quoted, site_database, sql
from ojsite.backup.in_use import RUNNING, alone_on_site
from ojsite.backup.manifest import Manifest, Models, counted_column
from ojsite.backup.reading import Reading
from ojsite.backup.telling import Result, Watcher
from ojsite.migrated import create_tables

# Whatever else people make needs a user. These can also come from a command.
OWN_ROWS = {
    "users": ("accounts_user", "1 = 1"),
    "problems of its own": ("problems_problem", "origin NOT LIKE 'starter:%'"),
    "notes of its own": ("aiassist_document", f"collection <> '{Collection.NOTES}'"),
}
USE_REPLACE = "To delete all that it holds and put the backup in its place, add --replace."
MENDING = "NUL becomes U+FFFD, a long text is cut, and a number becomes the nearest that fits"


def restore(stream: IO[bytes], watcher: Watcher, *, replace: bool = False, mend: bool = False) -> Result:
    database = site_database()
    with alone_on_site(), _scratch() as scratch:
        if database.has_other_clients():
            raise BackupError(f"Something else is connected to the database. {RUNNING}")
        if not replace:
            _require_empty()
        reading = Reading(stream, watcher)
        with database.replacement():
            create_tables(set(reading.manifest.migrations))
            with database.loading():
                result = reading.go_through(database.insert, scratch)
                if not mend:
                    require_fit(result)
            if not replace:
                _require_no_other_prompts(scratch)
            _count_on(database, reading.manifest, reading.models)
            _migrate(database)
            WorkerReport.objects.all().delete()  # those workers would seem to be running here, and then to have died
            # SQLite forgets a table's counter when a migration rebuilds the table.
            _count_on(database, reading.manifest, {it._meta.db_table: it for it in apps.get_models(True)})
            emit_post_migrate_signal(0, False, connection.alias)  # content types and permissions of new models
            files.add_to_site(scratch)
        files.replace_key_and_prompts(scratch)
    return result


def require_fit(result: Result) -> None:
    if result.note_count:
        raise BackupError(
            f"{site_database().name} cannot hold some of the backup's values:{result.notes}\n"
            f"Correct them on the old site, or add --mend: {MENDING}."
        )


@contextmanager
def _scratch() -> Iterator[Path]:
    folder = settings.OJ_DATA_DIR / "restoring"
    shutil.rmtree(folder, ignore_errors=True)  # of a restore that was killed
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _require_empty() -> None:
    try:
        tables = own_tables()
        for what, (table, condition) in OWN_ROWS.items():
            if table in tables and sql(f"SELECT 1 FROM {table} WHERE {condition} LIMIT 1"):
                raise BackupError(f"This site is not empty: it has {what}. {USE_REPLACE}")
    except DatabaseError as error:
        raise BackupError(f"This site's database cannot be read: {error}. {USE_REPLACE}") from error


def _require_no_other_prompts(scratch: Path) -> None:
    if files.has_other_prompts(scratch):
        raise BackupError(f"This site is not empty: it has prompt files that the backup lacks. {USE_REPLACE}")


def _migrate(database: Database) -> None:
    executor = MigrationExecutor(connection, lambda *_: database.after_migration())
    if plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        executor.migrate(None, plan)


def _count_on(database: Database, manifest: Manifest, models: Models) -> None:
    """So that no new row gets the id of a deleted one, which a link or a log may still name."""
    for name, table in manifest.tables.items():
        if name in models and (counter := counted_column(models[name])):
            highest = sql(f"SELECT COALESCE(MAX({quoted(counter)}), 0) FROM {quoted(name)}")[0][0]
            if (last_id := max(highest, table.last_id)) > database.last_id(name, counter):
                database.count_on_from(name, counter, last_id)
