"""Locks in the data folder, so that a restore never meets a running site, nor a backup a cleaning of the store.

Each is SQLite's own lock on an empty file: that can be shared, works on every system, and ends with its process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from django.conf import settings
from django.core.management.base import CommandError

SHARED, ALONE = "BEGIN; SELECT * FROM sqlite_master", "PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE"
RUNNING = "The site is running, or a backup or a restore is. Stop the site and all its workers first."


def using_site() -> AbstractContextManager[None]:
    return _locked("site", SHARED, "The site is being restored. Try again when that is done.")


def alone_on_site() -> AbstractContextManager[None]:
    return _locked("site", ALONE, RUNNING)


def using_store() -> AbstractContextManager[None]:
    return _locked("store", SHARED, "The store is being cleaned. Try again when that is done.")


def alone_on_store() -> AbstractContextManager[None]:
    """For whatever removes files: the snapshot of a backup may still name them."""
    return _locked("store", ALONE, "A backup is being made. Try again when it is done.")


@contextmanager
def _locked(name: str, statements: str, refusal: str) -> Iterator[None]:
    path = settings.OJ_DATA_DIR / f"{name}.lock"
    with closing(sqlite3.connect(path, timeout=0, check_same_thread=False)) as lock:
        try:
            lock.executescript(statements)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise CommandError(refusal) from error
        yield
