"""All that SQLite and PostgreSQL do differently in a backup or a restore."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction

from ojsite.backup.archive import BackupError
from ojsite.backup.files import sync

Rows = Iterable[Sequence[Any]]


def quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def sql(statement: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else []


class SQLite:
    name = "SQLite"

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        sql("BEGIN DEFERRED")  # `atomic` would take the write lock
        try:
            sql("SELECT COUNT(*) FROM sqlite_master")
            yield
        finally:
            connection.connection.rollback()

    def last_id(self, table: str, column: str) -> int:
        return sql("SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = %s", table)[0][0]

    def count_on_from(self, table: str, column: str, last_id: int) -> None:
        sql("DELETE FROM sqlite_sequence WHERE name = %s", table)
        sql("INSERT INTO sqlite_sequence VALUES (%s, %s)", table, last_id)

    def has_other_clients(self) -> bool:
        connection.close()
        if not os.path.exists(path := connection.settings_dict["NAME"]):
            return False
        try:
            with closing(sqlite3.connect(path, timeout=0)) as probe:
                probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.DatabaseError as error:  # a ruined file is a good reason to restore
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False

    @contextmanager
    def replacement(self) -> Iterator[None]:
        """The block works on an empty database, which takes the site's place only if the block ends well."""
        own = connection.settings_dict.copy()
        path = Path(own["NAME"]).resolve()
        draft = path.with_name(f"{path.name}.restoring")
        connection.close()
        _remove(draft, "", "-journal")
        draft.touch(0o600)
        connection.settings_dict.update(NAME=draft, OPTIONS={"init_command": "PRAGMA synchronous=OFF"})
        try:
            yield
            sql("PRAGMA journal_mode=WAL")
            connection.close()
            sync(draft)
            _remove(path, "-wal", "-shm")
            draft.replace(path)
            sync(path.parent)
        finally:
            connection.close()
            connection.settings_dict.update(own)
            _remove(draft, "", "-journal")

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Rows may come in any order. Their references are checked at the end."""
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
        connection.check_constraints()

    def insert(self, table: str, columns: list[str], rows: Rows) -> None:
        statement = f"INSERT INTO {quoted(table)} ({quoted(*columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)  # type: ignore[arg-type]

    def after_migration(self) -> None:
        """Each has been committed."""


class PostgreSQL:
    name = "PostgreSQL"

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with transaction.atomic():
            sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            sql("SELECT 1")
            yield

    def last_id(self, table: str, column: str) -> int:
        query = "SELECT COALESCE(pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass), 0)"
        return sql(query, quoted(table), column)[0][0]

    def count_on_from(self, table: str, column: str, last_id: int) -> None:
        sql("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", quoted(table), column, last_id)

    def has_other_clients(self) -> bool:
        """Workers on other machines hold no lock in this data folder."""
        query = """SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user
                   AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""
        for _ in range(10):  # a health check, or a process that has just ended, is soon gone
            if not sql(query):
                return False
            time.sleep(0.1)
        return True

    @contextmanager
    def replacement(self) -> Iterator[None]:
        with transaction.atomic():
            if tables := own_tables():
                sql(f"DROP TABLE {quoted(*tables)} CASCADE")
            yield

    @contextmanager
    def loading(self) -> Iterator[None]:
        """A key that is added afterwards is checked in one join, not row by row."""
        query = """SELECT relname, conname, pg_get_constraintdef(pg_constraint.oid)
                   FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
                   WHERE contype = 'f' AND relname = ANY(%s) AND pg_table_is_visible(conrelid)"""
        keys = sql(query, own_tables())
        for table, name, _ in keys:
            sql(f"ALTER TABLE {quoted(table)} DROP CONSTRAINT {quoted(name)}")
        yield
        sql(f"ANALYZE {quoted(*own_tables())}")
        for table, name, definition in keys:
            sql(f"ALTER TABLE {quoted(table)} ADD CONSTRAINT {quoted(name)} {definition}")

    def insert(self, table: str, columns: list[str], rows: Rows) -> None:
        statement = f"COPY {quoted(table)} ({quoted(*columns)}) FROM STDIN"
        with connection.wrap_database_errors, connection.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)

    def after_migration(self) -> None:
        connection.check_constraints()  # a table cannot be altered while checks on it wait for the commit


Database = SQLite | PostgreSQL


def site_database() -> Database:
    if settings.OJ_STORE_URL:
        raise BackupError(
            "OJ_STORE_URL is set, so this is a worker without the site's files. Run this where the site is."
        )
    if connection.vendor not in ("sqlite", "postgresql"):
        raise BackupError("Backups work with SQLite and PostgreSQL only.")
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()


def own_tables() -> list[str]:
    """By their names' beginnings, which also finds those of another version."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]


def _remove(path: Path, *endings: str) -> None:
    for ending in endings:
        Path(f"{path}{ending}").unlink(missing_ok=True)
