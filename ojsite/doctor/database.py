"""The database: whether it answers, is of this version, and agrees with this machine on the time."""

import time
from collections.abc import Iterator

from django.conf import settings
from django.db import DatabaseError, connection

from judge.remote.fitness import version_trouble
from judge.remote.site import MOST_SKEW_SECONDS
from ojsite.doctor.findings import Finding, fail, note, ok
from ojsite.migrated import count_unapplied_migrations


def check_database() -> Iterator[Finding]:
    try:
        missing = count_unapplied_migrations()
    except DatabaseError as error:
        if connection.vendor == "sqlite":
            cure = (
                f"Check that this user may write {connection.settings_dict['NAME']}. If it is damaged, use `restore`."
            )
        else:
            cure = "Start it, or correct OJ_DATABASE_URL."
        yield fail("Database", str(error), cure)
        return
    yield ok("Database", f"{connection.display_name} answers")
    if missing and not settings.OJ_STORE_URL:
        yield note("Migrations", f"{missing} are not applied.", "Starting the site applies them.")
    elif missing:
        cure = "Update the site and start it, or correct OJ_DATABASE_URL."
        yield fail("Migrations", f"The database lacks {missing} that this worker needs.", cure)
    else:
        yield fail("Migrations", cause) if (cause := version_trouble()) else ok("Migrations", "all are applied")


def check_clock() -> Iterator[Finding]:
    """With SQLite, all processes are on one machine."""
    if connection.vendor != "postgresql":
        return
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT clock_timestamp()")
            ahead_seconds = time.time() - cursor.fetchone()[0].timestamp()
    except DatabaseError:
        yield note("Clock", "not checked, as the database does not answer.", "Run this again once it does.")
        return
    found = f"{abs(ahead_seconds):,.1f} s {'ahead of' if ahead_seconds > 0 else 'behind'} the database's"
    if abs(ahead_seconds) > MOST_SKEW_SECONDS:
        yield fail("Clock", f"It is {found}.", "Set every machine by NTP: leases and deadlines go by the clock.")
    else:
        yield ok("Clock", found)
