"""Archives made without the site's own writer, as docs/operating/backups.md describes them."""

import functools
import gzip
import hashlib
import json
import tarfile

from django.db.migrations.loader import MigrationLoader

from ojsite.backup.manifest import fields_of, models_of

SMALLEST = (("contenttypes", "0002_remove_content_type_name"),)  # one table, so it is quick to migrate to


def member(name, content, **header):
    info = tarfile.TarInfo(name)
    for field, value in {"size": len(content), **header}.items():
        setattr(info, field, value)
    return info.tobuf(tarfile.GNU_FORMAT) + content + bytes(-len(content) % 512)


def packed(*members):
    body = b"".join(members)
    return gzip.compress(body + member("checksum", hashlib.sha256(body).hexdigest().encode()) + bytes(1024))


@functools.cache
def _state(leaves):
    loader = MigrationLoader(None)
    migrations = sorted({key for leaf in leaves for key in loader.graph.forwards_plan(leaf)})
    return migrations, models_of(loader.project_state(migrations))


def members(leaves=SMALLEST, rows=None, last_id=0, **manifest):
    """A row is a dict of columns. Those that it leaves out get their defaults."""
    migrations, models = _state(leaves)
    tables, parts = {}, []
    for name, model in models.items():
        own, fields = (rows or {}).get(name, []), fields_of(model)
        tables[name] = {"columns": list(fields), "rows": len(own), "last_id": last_id}
        lines = [[row.get(column, _default(field)) for column, field in fields.items()] for row in own]
        if lines:
            parts.append(member(f"tables/{name}/0.jsonl", "".join(json.dumps(it) + "\n" for it in lines).encode()))
    manifest = {"version": 1, "made_at": "2026-01-02T03:04:05Z", "migrations": migrations, "tables": tables} | manifest
    return [member("assay-backup.json", json.dumps(manifest).encode()), member("secret_key", b"old key"), *parts]


def _default(field):
    if (value := field.get_default()) is None and field.null:
        return None
    kind = field.get_internal_type()
    return json.dumps(value) if kind == "JSONField" else "2026-01-02 03:04:05" if kind == "DateTimeField" else value
