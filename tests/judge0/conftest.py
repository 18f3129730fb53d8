import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from rest_framework.test import APIClient

from accounts.tokens import issue_token


@pytest.fixture
def door(student, languages_on_offer):
    return APIClient(headers={"X-Auth-Token": issue_token(student)})


class Listener(BaseHTTPRequestHandler):
    """Answers with the status that the path names, and notes each request."""

    def do_PUT(self):
        self.server.heard.put((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        if self.path == "/silent":
            self.rfile.read()  # until the sender hangs up
            return
        self.send_response(int(self.path[1:]))
        self.send_header("Location", "/200")
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def listener():
    with ThreadingHTTPServer(("127.0.0.1", 0), Listener) as server:
        server.heard, server.place = queue.SimpleQueue(), f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
