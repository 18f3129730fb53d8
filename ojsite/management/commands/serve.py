import contextlib
import gc
import signal
import socket
import sys
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connections

from accounts.first_teacher import setup_token
from accounts.management.base import SiteCommand
from aiassist.knowledge.shipped import load_notes
from judge.queue.queues import JUDGE, QUEUES
from judge.remote.marks import mark_folder
from ojsite.backup.in_use import using_site
from ojsite.judge0.callbacks import sending_callbacks
from ojsite.migrated import count_unapplied_migrations
from ojsite.open_files import raise_open_file_limit
from ojsite.threads import give_way
from ojsite.workers import working
from problems.starters import load_starter_problems


class Command(SiteCommand):
    help = "Migrate, load the starter problems, and serve until stopped. OJ_HOST and OJ_PORT say where."

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.OJ_STORE_URL:
            raise CommandError("OJ_STORE_URL is for workers on other machines. Unset it for the site.")
        raise_open_file_limit()
        # uvicorn raises the signal again once it has stopped; by default that would skip the clean-up below.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
            listener = stack.enter_context(self.bind())
            stack.enter_context(using_site())
            if count_unapplied_migrations():
                self.say("Migrating the database. This happens at the first start, and after an upgrade.")
            call_command("migrate", verbosity=0)
            mark_folder()
            load_starter_problems()
            load_notes()
            if settings.OJ_REDIS_URL:
                from ojsite.celery import connect_doorbells  # a site without Redis does not pay for the import

                connect_doorbells()
            else:
                JUDGE.requeue_running()
                for queue in QUEUES.values():
                    worker = stack.enter_context(working(queue.name))
                    queue.doorbell, worker.between_jobs = worker.wake, give_way
            stack.enter_context(sending_callbacks())
            config = uvicorn.Config(
                "ojsite.asgi:application",
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                timeout_graceful_shutdown=2,  # or open event streams would hold up the exit
            )
            config.load()
            listener.listen()
            self.announce()
            connections.close_all()
            gc.freeze()  # what is loaded by now stays, and would lengthen every full collection
            # With a thousand streams open, a full collection stops every request for long, so it is made rare.
            gc.set_threshold(20_000, 5, 50)
            uvicorn.Server(config).run([listener])

    def bind(self) -> socket.socket:
        """First of all, so that a port in use is reported at once."""
        listener = socket.socket(socket.AF_INET6 if ":" in settings.OJ_HOST else socket.AF_INET)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((settings.OJ_HOST, settings.OJ_PORT))
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {settings.OJ_HOST}:{settings.OJ_PORT}: {error}. Set OJ_HOST or OJ_PORT."
            ) from error
        return listener

    def announce(self) -> None:
        self.say(f"\nAssay is running at {settings.OJ_SITE_URL}/")
        if token := setup_token():
            self.say(f"To become its first teacher, open {settings.OJ_SITE_URL}/setup/{token}/")
