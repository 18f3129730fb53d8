"""This process's means of judging: a back end, its warm sandboxes, and the languages that work in them."""

import contextlib
import logging
import socket
import sys
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone
from django.utils.translation import gettext_noop

from judge.availability import NO_WORKER, SILENCE, some_worker_judges
from judge.backends import choose_backend
from judge.engine.build_cache import BuildCache
from judge.engine.languages import LANGUAGES
from judge.engine.self_test import fault_of
from judge.models import Judge, Run, Trial
from judge.queue.job import Status
from judge.queue.queues import JUDGE, NotNow
from judge.queue.worker import Worker
from judge.remote.fitness import FITNESS
from sandbox.backend import Backend
from sandbox.box import Box
from sandbox.host_check import check_runner_is_out_of_reach
from sandbox.pool import NoSandbox, Pool
from sandbox.steps import SandboxError

RESERVE_BOXES = 4
RETRY_SECONDS = 3
TIDY_SECONDS = 60
SCRATCH_WORK_KEPT = timedelta(days=7)

log = logging.getLogger(__name__)


class Station:
    def __init__(self) -> None:
        self.name = f"{socket.gethostname()[:100]}-{uuid.uuid4().hex[:8]}"
        self.backend: Backend | None = None
        self.trouble = gettext_noop("The sandbox is starting.")
        self.faults: dict[str, str] = {}  # by language; empty for one that works
        self._pool: Pool | None = None
        self._job = threading.local()

    @contextlib.contextmanager
    def open(self) -> Iterator[Worker]:
        """Give the judge queue's worker. Without a sandbox it takes no job, and the site says why."""
        closed = threading.Event()
        worker = Worker(JUDGE, settings.OJ_JUDGE_SLOTS, ready=lambda: not self.hindrance, chores=[self._report])
        try:
            self._report()  # or another worker would take this one's containers for orphans
            self.connect()
            self._report()
            threading.Thread(target=self._look_after, args=[closed], name="station", daemon=True).start()
            yield worker
        finally:
            closed.set()
            self.disconnect()
            with contextlib.suppress(Exception):  # the database may be gone first; the row then goes stale
                self._report()

    def connect(self) -> None:
        earlier = self.trouble
        self._close_pool()
        try:
            self.backend = choose_backend(self.name)
            self.backend.remove_unstarted()
            self.backend.prepare(lambda line: print(line, file=sys.stderr, flush=True))
            self._pool = pool = Pool(self.backend, settings.OJ_JUDGE_SLOTS, RESERVE_BOXES)
            with pool.box() as box:
                check_runner_is_out_of_reach(box)
            with ThreadPoolExecutor(settings.OJ_JUDGE_SLOTS) as threads:
                # A failure stands until the next start, so it must not be a passing one.
                faults = list(threads.map(lambda it: fault_of(it, pool) and fault_of(it, pool), LANGUAGES.values()))
            if any(faults):
                self.backend.check()  # nor the doing of an engine that is going down
            self.faults = dict(zip(LANGUAGES, faults, strict=True))
            self.trouble = f"No language works. {self.faults['python']}" if all(self.faults.values()) else ""
        except SandboxError as error:
            self.trouble = str(error)
        if self.trouble and self.trouble[:40] != earlier[:40]:
            log.error("Nothing can be judged. %s", self.trouble)

    def disconnect(self) -> None:
        self.trouble = NO_WORKER
        self._close_pool()
        if self.backend:
            with contextlib.suppress(SandboxError):  # they are then removed later, as orphans
                self.backend.remove_unstarted()

    @property
    def hindrance(self) -> str:
        """Why no job is taken. Only `trouble` is cured by connecting to the sandbox again."""
        return self.trouble or FITNESS.trouble

    @property
    def builds(self) -> BuildCache | None:
        return BuildCache(settings.OJ_DATA_DIR / "builds", self.backend.toolchains) if self.backend else None

    @contextlib.contextmanager
    def box(self, language: str) -> Iterator[Box]:
        if self.trouble or not (pool := self._pool):
            raise NotNow
        held = vars(self._job).setdefault("languages", [])  # of the boxes that this thread has open
        if fault := self.faults[language]:
            # Or two workers would for ever leave a job to each other, one for its program and one for its checker.
            if some_worker_judges({language, *held}):
                raise NotNow
            raise SandboxError(f"{language} does not work on this worker: {fault}")
        held.append(language)
        try:
            with pool.box() as box:
                yield box
        except SandboxError as error:
            # An engine that goes down takes the running boxes with it, and their jobs must not lose a try for that.
            if not (trouble := str(error) if isinstance(error, NoSandbox) else self._trouble_of_engine()):
                raise
            if pool is self._pool:
                self.trouble = self.trouble or trouble
            log.error("Submissions wait, as no sandbox starts. %s", trouble)
            raise NotNow from error
        finally:
            held.remove(language)

    def _trouble_of_engine(self) -> str:
        try:
            if self.backend:
                self.backend.check()
        except SandboxError as error:
            return str(error)
        return ""

    def _close_pool(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.close()

    def _report(self) -> None:
        languages = [language for language, fault in self.faults.items() if not fault]
        Judge(name=self.name, languages=languages, trouble=self.hindrance, seen_at=timezone.now()).save()

    def _look_after(self, closed: threading.Event) -> None:
        next_tidy = 0.0
        while not closed.wait(RETRY_SECONDS):
            try:
                if self.trouble:
                    self.connect()
                elif time.monotonic() > next_tidy:
                    next_tidy = time.monotonic() + TIDY_SECONDS
                    self._tidy()
            except Exception as error:
                log.warning("Looking after the sandbox failed: %s", error)
            finally:
                close_old_connections()

    def _tidy(self) -> None:
        now = timezone.now()
        Judge.objects.filter(seen_at__lt=now - 4 * SILENCE).exclude(name=self.name).delete()
        if self.backend:
            self.backend.remove_orphans({self.name, *Judge.objects.values_list("name", flat=True)})
        old = {"status": Status.DONE, "created_at__lt": now - SCRATCH_WORK_KEPT}
        Run.objects.filter(**old).delete()
        Trial.objects.filter(**old, program=None).delete()


STATION = Station()
