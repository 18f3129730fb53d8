"""Find and remove the stored files that nothing names any more."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection, models, transaction
from django.db.models.functions import Cast

from problems import store

KEPT_SECONDS = 7 * 24 * 3600  # a younger file may be named by an open form, or by a job that has yet to save


def find_strays() -> list[Path]:
    files = settings.OJ_DATA_DIR.glob("store/??/*")
    old = {path.name: path for path in files if store.HASH.fullmatch(path.name) and _is_old(path)}
    if old:
        with _one_moment():
            for text in _texts():
                for content_hash in store.HASH.findall(text):
                    old.pop(content_hash, None)
    return list(old.values())


def remove(stray: Path) -> bool:
    """Unless it has been stored again since it was found. While it is set aside, storing it writes a new copy."""
    if not _is_old(stray):
        return False
    aside = stray.rename(stray.with_suffix(".removing"))
    if not _is_old(aside):
        aside.replace(stray)
        return False
    aside.unlink()
    return True


def _is_old(path: Path) -> bool:
    return path.stat().st_mtime < time.time() - KEPT_SECONDS


def _texts() -> Iterator[str]:
    """Of every column that can hold a hash, so that no list has to be kept up with the models."""
    for model in apps.get_models():
        columns = [
            Cast(field.name, models.TextField())
            for field in model._meta.local_concrete_fields
            if isinstance(field, models.CharField | models.TextField | models.JSONField)
            and (field.max_length or 64) >= 64
        ]
        if columns and not model._meta.proxy:
            for row in model._base_manager.order_by().values_list(*columns).iterator(200):
                yield from filter(None, row)


@contextlib.contextmanager
def _one_moment() -> Iterator[None]:
    """A hash that moves from a table not yet read to one that has been would otherwise be missed."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            cursor.execute("SAVEPOINT cleaning")  # `atomic` would take the write lock, and so stop the site
            try:
                yield
            finally:
                cursor.execute("RELEASE cleaning")
