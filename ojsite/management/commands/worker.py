import contextlib
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import DatabaseError, connection

from accounts.management.base import SiteCommand
from judge.queue.queues import JUDGE, QUEUES
from judge.remote import marks
from judge.remote.fitness import FITNESS
from judge.station import STATION
from ojsite.migrated import why_database_is_not_ready
from ojsite.workers import working

RETRY_SECONDS = 1
MARK_SECONDS = 30
HEARTBEAT_SECONDS = 5


class Command(SiteCommand):
    help = "Run a Celery worker for one queue. Needs OJ_REDIS_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=list(QUEUES), help="judge runs programs; ai asks the model")
        parser.add_argument(
            "--heartbeat", type=Path, metavar="FILE", help="touch it for as long as the worker can work"
        )

    def handle(self, *args: Any, queue: str, heartbeat: Path | None, **options: Any) -> None:
        if not settings.OJ_REDIS_URL:
            raise CommandError("OJ_REDIS_URL is not set. Without it the site judges by itself, and needs no worker.")
        from ojsite import celery

        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # until Celery takes over; the default skips clean-up
        with contextlib.suppress(KeyboardInterrupt):
            self.wait_for_database()
            FITNESS.watch(QUEUES[queue])
            celery.connect_doorbells()
            with working(queue) as worker:
                if heartbeat:
                    threading.Thread(target=beat_for_ever, args=[queue, heartbeat], daemon=True).start()
                ready = f"The {queue} worker is listening, with {worker.slots} slots."
                if not celery.answer_doorbell(worker, on_ready=lambda: self.say(ready)):
                    raise CommandError("Celery stopped on the error above.")

    def wait_for_database(self) -> None:
        said = ""
        while cause := why_database_is_not_ready():
            if cause != said:
                self.say(f"Waiting for the database: {cause}")
                said = cause
            time.sleep(RETRY_SECONDS)
        # `serve` marks its folder a moment after the last migration. Until then this one would seem to be another's.
        deadline = time.monotonic() + MARK_SECONDS
        while said and not (settings.OJ_STORE_URL or marks.of_folder()) and time.monotonic() < deadline:
            time.sleep(RETRY_SECONDS)


def beat_for_ever(queue_name: str, file: Path) -> None:
    while True:
        try:
            QUEUES[queue_name].waiting()
            if not (STATION.hindrance if queue_name == JUDGE.name else FITNESS.trouble):
                file.touch()
        except DatabaseError:
            connection.close()
        time.sleep(HEARTBEAT_SECONDS)
