"""Work through a queue. It is the same in the web process and in a Celery worker; only who calls `wake` differs."""

import contextlib
import logging
import threading
from collections.abc import Callable, Sequence
from typing import Any

from django.db import close_old_connections

from judge.handling import handling
from judge.outages import outage_behind
from judge.queue.choosing import Chooser
from judge.queue.lease import Lease, LeaseLost
from judge.queue.queues import Kind, NotNow, Queue

SWEEP_SECONDS = 3

log = logging.getLogger(__name__)


class Worker:
    def __init__(
        self,
        queue: Queue,
        slots: int,
        ready: Callable[[], bool] = lambda: True,
        chores: Sequence[Callable[[], None]] = (),
    ) -> None:
        self.queue = queue
        self.slots = slots
        self._ready = ready
        self._chores = [self._renew_leases, self._put_back, queue.requeue_expired, *chores, self._wake_if_queued]
        self._chooser = Chooser(slots)
        self._one_suspect = threading.Lock()
        self._to_put_back: set[Lease[Any]] = set()
        self._leases: set[Lease[Any]] = set()
        self._rung = threading.Semaphore(0)
        self._stopped = threading.Event()
        self.between_jobs: Callable[[], None] = lambda: None

    @property
    def busy(self) -> int:
        return len(self._leases)

    def add_chore(self, chore: Callable[[], None]) -> None:
        """It is called at every sweep, and must be quick."""
        self._chores.append(chore)

    def start(self) -> None:
        # Daemons, so that a long job cannot hold up a shutdown: `stop` puts it back in the queue.
        for target in [self._sweep_for_ever] + [self._answer_for_ever] * self.slots:
            threading.Thread(target=target, name=self.queue.name, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self._rung.release(self.slots)
        for lease in [*self._leases, *self._to_put_back]:
            with contextlib.suppress(LeaseLost):
                lease.release()

    def wake(self) -> None:
        self._rung.release()

    def drain(self) -> None:
        """Run jobs until none is left that this worker may take."""
        try:
            while not self._stopped.is_set() and self._ready() and self._run_next():
                self.between_jobs()
        except Exception as error:
            self._log(error, "The %s queue could not be read or written.")
        finally:
            close_old_connections()

    def sweep(self) -> None:
        for chore in self._chores:
            try:
                chore()
            except Exception as error:
                self._log(error, "A chore of the %s worker failed.")
            finally:
                close_old_connections()

    def _log(self, error: Exception, message: str) -> None:
        if outage_behind(error):  # it comes again at every sweep, and a traceback would add nothing
            log.warning("The %s queue waits: %s", self.queue.name, error)
        else:
            log.error(message, self.queue.name, exc_info=error)

    def _run_next(self) -> bool:
        if not (head := self._chooser.take(self.queue.waiting())):
            return False
        try:
            lease = head.kind.claim(head.priority)
            return self._run(head.kind, lease) if lease else True  # another worker was quicker
        finally:
            self._chooser.give_back(head)

    def _run(self, kind: Kind[Any], lease: Lease[Any]) -> bool:
        self._leases.add(lease)
        try:
            with handling(lease.job, self.queue.name), contextlib.suppress(LeaseLost):
                return self._try(kind, lease)
            return True
        except Exception:
            self._to_put_back.add(lease)  # left to expire, it would look as if the job had killed its worker
            raise
        finally:
            self._leases.discard(lease)

    def _try(self, kind: Kind[Any], lease: Lease[Any]) -> bool:
        try:
            with self._one_suspect if lease.is_suspect else contextlib.nullcontext():
                if lease.is_suspect:
                    lease.stand_trial()
                kind.work(lease)
        except LeaseLost:
            raise
        except NotNow:
            lease.release()
            return False
        except Exception as error:
            if outage_behind(error):
                raise
            if not self._stopped.is_set():
                log.exception("%s failed in attempt %d.", lease.job.key, lease.job.attempt)
                lease.fail(kind.give_up)
        return True

    def _put_back(self) -> None:
        for lease in list(self._to_put_back):
            with contextlib.suppress(LeaseLost):
                lease.release()
            self._to_put_back.discard(lease)

    def _answer_for_ever(self) -> None:
        while self._rung.acquire() and not self._stopped.is_set():
            self.drain()

    def _sweep_for_ever(self) -> None:
        while not self._stopped.is_set():
            self.sweep()
            self._stopped.wait(SWEEP_SECONDS)

    def _renew_leases(self) -> None:
        for lease in list(self._leases):
            lease.renew()

    def _wake_if_queued(self) -> None:
        if (idle := self.slots - len(self._leases)) > 0 and self.queue.waiting():
            self._rung.release(idle)
