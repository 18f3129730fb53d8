"""A real site in a process of its own, on loopback, with its own data folder."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition did not come true in time"
        time.sleep(0.05)
    return value


class Site:
    def __init__(self, folder, **settings):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.folder = folder
        self.env = os.environ | {"OJ_DATA_DIR": str(folder / "data"), "OJ_PORT": str(port), **settings}
        self.env["DJANGO_SETTINGS_MODULE"] = "ojsite.settings"
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.processes = []

    def start(self, *command):
        with (self.folder / "log").open("ab") as log:
            self.processes.append(subprocess.Popen([*MANAGE, *command], env=self.env, stdout=log, stderr=log))
        return self.processes[-1]

    def serve(self):
        server = self.start("serve")
        # The first start on a machine builds the sandbox.
        eventually(lambda: server.poll() is not None or self.status("/healthz"), seconds=900)
        assert server.poll() is None, self.log
        return server

    def stop(self):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.wait(60)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def manage(self, *command):
        return subprocess.run([*MANAGE, *map(str, command)], env=self.env, check=True, capture_output=True, text=True)

    def token(self, name="student", role="student"):
        return self.manage("issue_token", name, "--role", role).stdout.split()[-1]

    def status(self, path):
        try:
            with OPENER.open(self.url + path, timeout=10) as reply:
                return reply.status
        except urllib.error.HTTPError as error:
            return error.code
        except OSError:
            return None

    def open(self, token, path, body=None, headers=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"} | (headers or {})
        data = None if body is None else json.dumps(body).encode()
        return OPENER.open(urllib.request.Request(f"{self.url}/api/v1/{path}", data, headers), timeout=150)

    def call(self, token, path, body=None, headers=None):
        """GET, or POST where there is a body."""
        with self.open(token, path, body, headers) as reply:
            return json.load(reply)

    def events(self, token, path):
        """Yield the name and data of each server-sent event."""
        with self.open(token, path) as stream:
            for line in stream:
                if line.startswith(b"event: "):
                    yield line.split()[1].decode(), json.loads(stream.readline().removeprefix(b"data: "))
