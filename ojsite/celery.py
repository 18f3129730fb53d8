"""Celery carries wake-ups to workers. The database decides what runs, so a lost or doubled message does no harm."""

import functools
import os
import socket
from collections.abc import Callable

from celery import Celery
from celery.worker import state
from django.conf import settings
from kombu.common import Broadcast

from judge.queue.courier import Courier
from judge.queue.queues import QUEUES
from judge.queue.worker import Worker

WAKE = "assay.wake"

# No Django fix-ups: they look after database connections, which no task uses. Celery has its own name for `unix:`.
app = Celery("assay", broker=settings.OJ_REDIS_URL.replace("unix://", "redis+socket://", 1), fixups=[])
app.conf.update(
    # Every worker of a queue hears a wake-up, so a busy one cannot take it from an idle one, and none piles up.
    task_queues=[Broadcast(name, queue=name, no_ack=True) for name in QUEUES],
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_max_retries=None,
    broker_transport_options={"socket_timeout": 10, "socket_connect_timeout": 2},
    worker_cancel_long_running_tasks_on_connection_loss=True,  # there are none; unset, it warns at every outage
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_enable_remote_control=False,
)


def connect_doorbells() -> None:
    """From now on, queueing a job in this process wakes the workers."""

    def send(name: str) -> None:
        # Celery does not declare a broadcast's exchange, and kombu would then push to a list that no worker reads.
        app.send_task(WAKE, queue=name, declare=[app.amqp.queues[name].exchange], ignore_result=True)

    courier = Courier("a wake-up", send)
    for queue in QUEUES.values():
        queue.doorbell = functools.partial(courier.post, queue.name)


def answer_doorbell(worker: Worker, on_ready: Callable[[], object]) -> bool:
    """Block until Celery stops, and say whether a signal asked it to."""

    # The job runs in the worker's own threads: Celery would wait for its tasks before it stops, however long they take.
    @app.task(name=WAKE)
    def wake() -> None:
        worker.wake()

    consumer = app.Worker(
        hostname=f"{worker.queue.name}-{os.getpid()}@{socket.gethostname()}",
        queues=[worker.queue.name],
        pool="solo",
        ready_callback=lambda _: on_ready(),
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
        quiet=True,
    )
    consumer.start()
    # Not its exit code, which also calls Ctrl+C a failure.
    return state.should_stop is not None or state.should_terminate is not None
