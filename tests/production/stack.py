"""A site in the production shape: a web process and workers, around PostgreSQL, Redis and Docker."""

import subprocess
import sys
import urllib.error

import docker

from sandbox.docker_backend import OWNER_LABEL
from tests.production.servers import sql
from tests.site import MANAGE, OPENER, Site, eventually

SUM = "print(sum(map(int, input().split())))"
# Nothing looks at the database by itself any more, so whatever happens was caused by a message.
WITHOUT_POLLING = """
from judge.queue import events, worker
events.POLL_SECONDS = worker.SWEEP_SECONDS = 3600
"""


def manage_after(code):
    return [sys.executable, "-c", f"import django\ndjango.setup()\n{code}\nfrom ojsite.cli import main\nmain()"]


class Stack(Site):
    def __init__(self, folder, postgres, redis_url, *, polling=True, **settings):
        database = folder.name
        sql(postgres.url, f'CREATE DATABASE "{database}"')
        self.database_url = postgres.url.removesuffix("postgres") + database
        super().__init__(
            folder, OJ_DATABASE_URL=self.database_url, OJ_REDIS_URL=redis_url, OJ_SANDBOX="docker", **settings
        )
        self.manage_command = MANAGE if polling else manage_after(WITHOUT_POLLING)
        self.owners = set()

    def start(self, *command):
        with (self.folder / "log").open("ab") as log:
            self.processes.append(
                subprocess.Popen([*self.manage_command, *command], env=self.env, stdout=log, stderr=log)
            )
        return self.processes[-1]

    def start_workers(self, *queues):
        listening = self.log.count("worker is listening") + len(queues)
        workers = [self.start("worker", queue) for queue in queues]
        eventually(lambda: self.log.count("worker is listening") == listening or any(map(ended, workers)), 300)
        assert not any(map(ended, workers)), self.log
        return workers

    def health(self):
        try:
            reply = OPENER.open(f"{self.url}/healthz", timeout=20)
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.read().decode().strip()

    def submit(self, source=SUM, **more):
        program = {"problem": "a-plus-b", "language": "python", "source": source}
        return self.call(self.student, "submissions/", program | more)["id"]

    def result(self, submission):
        return eventually(lambda: (job := self.call(self.student, f"submissions/{submission}/"))["verdict"] and job)

    def containers(self):
        """Those of every judge worker that this site has had."""
        self.note_owners()
        found = docker.from_env().api.containers(all=True, filters={"label": OWNER_LABEL})
        return [container for container in found if container["Labels"][OWNER_LABEL] in self.owners]

    def note_owners(self):
        """The site forgets a worker that has long been silent."""
        self.owners |= {name for (name,) in sql(self.database_url, "SELECT name FROM judge_judge")}


def ended(process):
    return process.poll() is not None
