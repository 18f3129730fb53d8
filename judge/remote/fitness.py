"""Whether this worker may take jobs: it must be of the database's version, and have a way to the site's files."""

import contextlib
import functools
import logging
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from judge.queue.queues import NotNow, Queue
from judge.remote import marks
from problems import store

if TYPE_CHECKING:
    from judge.remote.files import SiteFiles

CHECK_SECONDS = 3
PAUSE_SECONDS = 5  # after a job's trouble that no check finds; long enough for the worker to report it
NOT_THE_SITES_FOLDER = (
    "This worker's data folder is not the site's, so it has no test data. "
    "Give it the site's OJ_DATA_DIR, or set OJ_STORE_URL and OJ_WORKER_SECRET."
)

log = logging.getLogger(__name__)


class Unfit(NotNow):
    """Its text is the cause and the cure. `/healthz` shows it, so it holds no address and no secret."""


class Fitness:
    def __init__(self) -> None:
        self.trouble = ""  # stays empty in a web process that runs the jobs itself
        self.files: SiteFiles | None = None
        self._paused_until = 0.0

    def attach(self, role: str) -> None:
        """From now on, this process's store is a cache of the site's, if the settings ask for that."""
        if settings.OJ_STORE_URL:
            from judge.remote.files import SiteFiles  # other processes do not pay for the HTTP client

            self.files = store.remote = SiteFiles(role)

    def diagnose(self) -> str:
        if cause := version_trouble():
            return cause
        try:
            if self.files:
                self.files.site.greet()
            elif marks.of_folder() != marks.of_database():
                return NOT_THE_SITES_FOLDER
        except Unfit as error:
            return str(error)
        return ""

    def watch(self, queue: Queue) -> None:
        """Call before the queue's worker starts."""
        self.attach(queue.name)
        if self.files:
            queue.kinds[:] = [replace(kind, work=self._with_files(self.files)(kind.work)) for kind in queue.kinds]
        self._note(self.diagnose())
        threading.Thread(target=self._check_for_ever, name="fitness", daemon=True).start()

    @contextlib.contextmanager
    def _with_files(self, files: "SiteFiles") -> Iterator[None]:
        try:
            with files.cache.job():
                yield
        except Unfit as cause:
            self._paused_until = time.monotonic() + PAUSE_SECONDS
            self._note(str(cause))
            raise

    def _note(self, trouble: str) -> None:
        if trouble != self.trouble:
            log.warning("%s", f"Jobs wait. {trouble}" if trouble else "Jobs are taken again.")
        self.trouble = trouble

    def _check_for_ever(self) -> None:
        while True:
            time.sleep(CHECK_SECONDS)
            try:
                if (cause := self.diagnose()) or time.monotonic() > self._paused_until:
                    self._note(cause)
            except DatabaseError:
                pass  # no job can be claimed either, and the worker says so
            except Exception:
                log.exception("Checking this worker failed.")
            finally:
                close_old_connections()


def version_trouble() -> str:
    applied = set(MigrationRecorder.Migration.objects.values_list("app", "name"))
    known, replaced = _own_migrations()
    apps = {app for app, _ in known}
    if any(app in apps for app, _ in applied - known - replaced):
        return "Assay is of an older version here than the database. Update it, and start it again."
    if known - applied:
        return "Assay is of a newer version here than the database. Update the site, and start it again."
    return ""


@functools.cache
def _own_migrations() -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    """Read once: an update on the disk does not change the code that runs."""
    found = MigrationLoader(None).disk_migrations
    return set(found), {key for migration in found.values() for key in migration.replaces}


FITNESS = Fitness()
