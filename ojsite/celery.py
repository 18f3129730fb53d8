"""Celery carries wake-ups to workers. The database decides what runs, so a lost or doubled message does no harm."""

import logging
import threading

from celery import Celery
from django.conf import settings

from judge.queue.worker import Worker

log = logging.getLogger(__name__)

app = Celery("assay", broker=settings.OJ_REDIS_URL)
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_max_retries=None,
    broker_transport_options={"socket_timeout": 10, "socket_connect_timeout": 2},
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
)

WORKERS: dict[str, Worker] = {}


@app.task(name="assay.drain")
def drain(queue_name: str) -> None:
    WORKERS[queue_name].drain()


class Doorbell:
    """Sends from a thread of its own, so that a broker that is down or slow cannot hold up a request."""

    def __init__(self, queue_name: str) -> None:
        self._queue_name = queue_name
        self._rung = threading.Semaphore(0)
        threading.Thread(target=self._send_for_ever, name="doorbell", daemon=True).start()

    def __call__(self) -> None:
        self._rung.release()

    def _send_for_ever(self) -> None:
        while self._rung.acquire():
            try:
                drain.apply_async([self._queue_name], queue=self._queue_name, expires=60)
            except Exception as error:
                log.warning("Could not wake a %s worker; its next sweep finds the job: %s", self._queue_name, error)
                while self._rung.acquire(blocking=False):
                    pass
