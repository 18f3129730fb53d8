"""PostgreSQL and Redis servers of the tests' own, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.needs import require
from tests.site import eventually, free_port


def sql(url, query, *values):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(query, values)
        return cursor.fetchall() if cursor.description else None


class Server:
    stop_signal = signal.SIGTERM
    as_user = {}
    kept = False

    def start(self):
        self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=self.log, stderr=self.log, **self.as_user)
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, f"{self.command[0]} did not start"

    def stop(self, by=None):
        self.process.send_signal(by or self.stop_signal)
        self.process.wait(60)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        if not self.kept:
            shutil.rmtree(self.folder)


class Postgres(Server):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    def __init__(self, log=None, kept_in=None):
        """With a folder to be kept in, it goes on from the data that it left there."""
        self.log, self.kept = log, bool(kept_in)
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        require(initdb, "PostgreSQL")
        self.folder = kept_in or tempfile.mkdtemp(prefix="assay-postgres-")
        os.makedirs(self.folder, 0o700, exist_ok=True)
        if os.geteuid() == 0:  # which it refuses to run as
            self.as_user = {"user": "postgres", "group": "postgres", "extra_groups": []}
            shutil.chown(self.folder, "postgres", "postgres")
        if not Path(self.folder, "data").exists():
            self._make_data(initdb)
        password, port = Path(self.folder, "password").read_text(), free_port()
        self.command = [Path(initdb).with_name("postgres"), "-D", "data", "-F", "-k", "", "-h", "127.0.0.1"]
        self.command += ["-p", str(port)]
        self.url = f"postgres://assay:{password}@127.0.0.1:{port}/postgres"

    def _make_data(self, initdb):
        # Without a password, any user of this machine could run commands as the server's user.
        Path(self.folder, "password").write_text(os.urandom(16).hex())
        Path(self.folder, "password").chmod(0o644)
        options = ["--username=assay", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"]
        command = [initdb, *options, "--no-sync", "data"]
        subprocess.run(command, cwd=self.folder, stdout=self.log, check=True, **self.as_user)

    def answers(self):
        try:
            return sql(self.url, "SELECT 1")
        except psycopg.OperationalError:
            return False


class Redis(Server):
    def __init__(self, log=None):
        self.log = log
        require(shutil.which("redis-server"), "Redis")
        self.folder = tempfile.mkdtemp(prefix="assay-redis-")
        password, port = os.urandom(16).hex(), free_port()
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--requirepass", password]
        self.command += ["--save", "", "--unixsocket", f"{self.folder}/socket"]
        self.url = f"redis://:{password}@127.0.0.1:{port}/0"
        self.socket_url = f"unix://:{password}@{self.folder}/socket"

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    def empty(self):
        """Return how many keys there were."""
        with redis.Redis.from_url(self.url) as client:
            keys, _ = client.pipeline().dbsize().flushall().execute()
            return keys

    def subscriptions(self):
        """How many connections listen: one for each worker, and one for each process that waits for events."""
        with redis.Redis.from_url(self.url) as client:
            return len(client.client_list("pubsub"))
