"""Tell a full disk, or a database that is away, from a fault in the code or in a job. Both pass, so both can wait."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext_noop

RETRY_SECONDS = 5
DISK_FULL = gettext_noop(
    "The site's disk is full, so nothing can be saved now. Try again later, and tell whoever runs the site."
)
DATABASE_AWAY = gettext_noop("The site's database does not answer. Try again in a moment.")

SQLITE_AWAY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
POSTGRES_DISK_FULL = "53100"
POSTGRES_AWAY = ("08", "53", "57P")  # the connection failed, a resource ran out, the server is stopping or starting


def outage_behind(error: BaseException | None) -> str:
    """A sentence for users, or an empty string where the error is no outage."""
    if error is None:
        return ""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if isinstance(error, InterfaceError):
        return DATABASE_AWAY
    if isinstance(error, OperationalError):
        return _outage_of_driver(error.__cause__)
    return outage_behind(error.__cause__ or error.__context__)


def _outage_of_driver(error: BaseException | None) -> str:
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", 0)
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE):
            return DISK_FULL
        return DATABASE_AWAY if code & 0xFF in SQLITE_AWAY else ""
    state = getattr(error, "sqlstate", None)  # there is none where no server answered
    if state == POSTGRES_DISK_FULL:
        return DISK_FULL
    return DATABASE_AWAY if not state or state.startswith(POSTGRES_AWAY) else ""
