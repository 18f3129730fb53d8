import os
import socket
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from judge.queue.queues import QUEUES
from ojsite.workers import working


class Command(BaseCommand):
    help = "Run a Celery worker for one queue. Needs OJ_REDIS_URL."
    requires_migrations_checks = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=list(QUEUES))

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if not settings.OJ_REDIS_URL:
            raise CommandError("OJ_REDIS_URL is not set. Without it the site judges by itself, and needs no worker.")
        from ojsite import celery

        for other in QUEUES.values():
            other.doorbell = celery.Doorbell(other.name)
        with working(queue) as worker:
            celery.WORKERS[queue] = worker
            self.stdout.write(f"The {queue} worker is ready, with {worker.slots} slots.")
            self.stdout.flush()
            # Threads, not processes: they share one pool of sandboxes, and only wait for those or for a model.
            celery.app.Worker(
                hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
                queues=[queue],
                pool="threads",
                concurrency=worker.slots,
                without_mingle=True,
                without_gossip=True,
                without_heartbeat=True,
                quiet=True,
            ).start()
