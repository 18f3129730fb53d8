"""Write a backup, while the site runs."""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from ojsite.backup import files
from ojsite.backup.archive import BackupError, Writer
from ojsite.backup.databases import Database, quoted, site_database, sql
from ojsite.backup.in_use import using_site, using_store
from ojsite.backup.manifest import MANIFEST, VERSION, Manifest, Table, counted_column, fields_of, models_of, state_after
from ojsite.backup.telling import Result, Watcher
from ojsite.backup.values import line_of
from problems import store

PART_CHARACTERS = 2 << 20
FETCH_ROWS = 200
# Only to notice a loss: the whole store is saved, whatever names a file.
HASH_COLUMNS = {
    "problems_test": ["input_hash", "answer_hash"],
    "problems_attachment": ["content_hash"],
    "problems_program": ["files"],
}
NAMED_HASH = re.compile(rf'(?:^|: ")({store.HASH.pattern})')  # a whole column, or a value in JSON


def back_up(stream: IO[bytes], watcher: Watcher) -> Result:
    """Its notes tell of files that the site had lost before."""
    database = site_database()
    with ExitStack() as stack:
        stack.enter_context(using_site())
        stack.enter_context(using_store())
        pinned = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="backup-", dir=settings.OJ_DATA_DIR)))
        files.pin_uploads(pinned)
        with database.snapshot():
            files.pin_uploads(pinned)
            manifest = _manifest(database)
            result, writer = Result(manifest), Writer(stream)
            writer.add(MANIFEST, manifest.model_dump_json(indent=1).encode())
            writer.add(files.KEY, settings.SECRET_KEY.encode())
            watcher.expect_rows(manifest.rows)
            for name, table in manifest.tables.items():
                for number, lines in enumerate(_parts(name, table)):
                    writer.add(f"tables/{name}/{number}.jsonl", "\n".join([*lines, ""]).encode())
                    watcher.did_rows(len(lines))
            for content_hash in sorted(set(_named_hashes(manifest))):
                if not store.path(content_hash).is_file():
                    result.note(f"The stored file {content_hash} is missing.")
        for name, path in files.site_files(pinned):
            if name.startswith("store/") and not store.is_intact(path):
                result.note(f"The stored file {path.name} is damaged, and was left out.")
                continue
            files.add_file(writer, name, path)
            result.files += 1
            watcher.did_file()
        writer.finish()
    return result


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, and only its owner can read it."""
    path = path.resolve()
    if path.exists() and not (path.is_file() and next(files.chunks_of(path, 2)) in (b"", b"\x1f\x8b")):
        raise BackupError(f"{path} exists, and is no earlier backup. Name a new file.")
    if not path.parent.is_dir():
        raise BackupError(f"There is no folder {path.parent}.")
    descriptor, draft = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".part", dir=path.parent)
    try:
        with open(descriptor, "wb") as stream:
            yield stream
        files.sync(Path(draft))
        os.replace(draft, path)
        files.sync(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def keep_earlier(path: Path, losses: str) -> Path | None:
    """It may hold the only good copy of a lost file. Named after the losses, it is kept once for each new one."""
    kept = path.with_name(f"{path.name}.before-loss-{hashlib.sha256(losses.encode()).hexdigest()[:8]}")
    if path.exists() and not kept.exists():
        path.rename(kept)
    return kept if kept.exists() else None


def _manifest(database: Database) -> Manifest:
    """Of the database as it is, which may be older than this code."""
    made_at = timezone.now()
    if not (migrations := sorted(MigrationRecorder(connection).applied_migrations())):
        raise BackupError("There is nothing to back up: this site has never been started. Check OJ_DATA_DIR.")
    models = models_of(state_after(migrations, "The database"))
    tables = {name: _table(database, model) for name, model in models.items()}
    return Manifest(version=VERSION, made_at=made_at, migrations=migrations, tables=tables)


def _table(database: Database, model: type[Model]) -> Table:
    name, counter = model._meta.db_table, counted_column(model)
    return Table(
        columns=list(fields_of(model)),
        rows=sql(f"SELECT COUNT(*) FROM {quoted(name)}")[0][0],
        last_id=database.last_id(name, counter) if counter else 0,
    )


def _rows(query: str) -> Iterator[tuple]:
    with connection.chunked_cursor() as cursor:
        cursor.execute(query)
        while rows := cursor.fetchmany(FETCH_ROWS):
            yield from rows


def _parts(name: str, table: Table) -> Iterator[list[str]]:
    lines, size = [], 0
    # With the table's name, a column that is missing is an error; SQLite would take it for a string.
    columns = ", ".join(f"{quoted(name)}.{quoted(column)}" for column in table.columns)
    for line in map(line_of, _rows(f"SELECT {columns} FROM {quoted(name)}")):
        lines.append(line)
        if (size := size + len(line)) >= PART_CHARACTERS:
            yield lines
            lines, size = [], 0
    if lines:
        yield lines


def _named_hashes(manifest: Manifest) -> Iterator[str]:
    for name in HASH_COLUMNS.keys() & manifest.tables.keys():
        columns = [column for column in HASH_COLUMNS[name] if column in manifest.tables[name].columns]
        if query := " UNION ".join(f"SELECT CAST({quoted(column)} AS TEXT) FROM {quoted(name)}" for column in columns):
            yield from (found for (text,) in _rows(query) for found in NAMED_HASH.findall(text or ""))
