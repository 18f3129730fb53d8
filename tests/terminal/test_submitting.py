"""The client against a real site, and through a relay that loses what it carries."""

import io
import json
import signal
import socket
import stat
import subprocess
import threading
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from terminal.cli import main
from terminal.logins import Login, logins_file
from terminal.patience import Passing
from terminal.site import Site
from tests.site import MANAGE, OPENER

SUM = "print(sum(map(int, input().split())))\n"
ENDLESS = "while True:\n    pass\n"


@pytest.fixture(scope="module")
def site(start_site):
    site = start_site(OJ_EVIDENCE_SECONDS="0")
    site.student = site.token()
    return site


@pytest.fixture
def submit(site, monkeypatch, capsys):
    monkeypatch.setenv("ASSAY_URL", site.url)
    monkeypatch.setenv("ASSAY_TOKEN", site.student)

    def run(name, source, *options, encoding="utf-8"):
        Path(name).write_bytes(source.encode(encoding))
        return main(["submit", name, *options]), *capsys.readouterr()

    return run


@pytest.fixture
def relay(site, submit, monkeypatch):
    """Loses the first reply to a POST, and cuts the first stream after one event."""
    seen = {"POST": [], "GET": []}

    class Relay(BaseHTTPRequestHandler):
        def carry(self):
            seen[self.command].append(self.headers)
            first = len(seen[self.command]) == 1
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
            with OPENER.open(urllib.request.Request(site.url + self.path, body, dict(self.headers))) as reply:
                if first and body:
                    return
                self.send_response(reply.status)
                self.send_header("Content-Type", reply.headers["Content-Type"])
                self.end_headers()
                for line in reply:
                    self.wfile.write(line)
                    if first and line == b"\n":
                        return

        do_GET = do_POST = carry

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ASSAY_URL", f"http://127.0.0.1:{server.server_port}")
        yield seen
        server.shutdown()


def count(site):
    return site.call(site.student, "submissions/")["count"]


def test_login_checks_the_token_and_keeps_it_private(site, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"wrong\n{site.student}\r\n"))
    assert main(["login", site.url]) == 2
    assert not logins_file().exists()
    assert main(["login", site.url]) == 0
    assert stat.S_IMODE(logins_file().stat().st_mode) == 0o600
    Path("a-plus-b.py").write_text(SUM)
    assert main(["submit", "a-plus-b.py"]) == 0
    assert site.student not in "".join(capsys.readouterr())


def test_a_file_named_and_saved_as_on_windows_is_accepted(submit):
    code, out, _ = submit("APlusB.py", SUM.replace("\n", "\r\n"), encoding="utf-16")
    assert (code, out.splitlines()[1].split()[0]) == (0, "Accepted")


def test_a_wrong_answer_shows_its_sample_and_its_explanation(submit):
    code, out, _ = submit("a_plus_b.py", "print('\\x1b[2J[red]')")
    assert code == 1
    assert "Input:\n  2 3\n- expected  + your output\n-   1 | 5\n+   1 | \\x1b[2J[red]\n" in out
    assert "\nExplanation\nYour program gave a wrong answer" in out
    assert "\x1b" not in out


def test_json_holds_the_result_and_the_explanation_unless_it_is_declined(site, submit):
    code, out, _ = submit("x.py", "x = 0\nprint(1 // x)", "--json", "--problem", f"{site.url}/problems/a-plus-b/")
    said = json.loads(out)
    assert (code, said["exit_code"], said["result"]["verdict"]) == (1, 1, "RE")
    assert said["explanation"]["issues"][0]["line"] == 2
    assert said["explanation"]["citations"] is not None
    assert json.loads(submit("a-plus-b.py", "print(", "--json", "--no-explain")[1])["explanation"] is None


def test_trials_and_mistakes_submit_nothing(site, submit):
    before = count(site)
    assert submit("a-plus-b.py", SUM, "--samples")[0] == 0
    for arguments, cause in [
        (["aplsb.py", SUM], "--problem a-plus-b"),
        (["a-plus-b.py", SUM, "--contest", "7"], "There is no contest 7"),
        (["a-plus-b.py", SUM, "--language", "cobol"], "Use one of"),
    ]:
        code, out, err = submit(*arguments)
        assert (code, out, cause in err) == (2, "", True)
    assert count(site) == before


def test_a_lost_reply_submits_once_and_a_cut_stream_is_resumed(site, submit, relay):
    before = count(site)
    code, out, _ = submit("a-plus-b.py", f"import time\ntime.sleep(0.08)\n{SUM}")
    assert (code, "12 of 12" in out, count(site)) == (0, True, before + 1)
    assert len({headers["Idempotency-Key"] for headers in relay["POST"]}) == 1 < len(relay["POST"])
    assert ["Last-Event-ID" in headers for headers in relay["GET"]] == [False, True]


def test_giving_up_after_a_lost_reply_says_that_it_may_have_arrived(submit, relay):
    code, _, err = submit("a-plus-b.py", SUM, "--retry", "0")
    assert (code, "It may have arrived" in err) == (4, True)


def test_a_site_that_is_down_is_no_rejection(submit, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ASSAY_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        code, out, err = submit("a-plus-b.py", SUM, "--retry", "0", "--json")
    assert (code, json.loads(out)["result"], "arrived" in err) == (4, None, False)


@pytest.mark.parametrize("length", [0, 9], ids=["closed", "cut"])
def test_streams_that_open_and_bring_nothing_are_given_up(length):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            opened.append(self.path)
            if len(opened) > 5:
                self.send_error(404)  # so that a client that goes on fails, and ends
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.send_header("Content-Length", str(length))
            self.end_headers()

    opened = []
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        client = Site(Login(f"http://127.0.0.1:{server.server_port}", "token"), retry_seconds=0.2)
        with pytest.raises(Passing, match="No answer"):
            list(client.follow("submissions", {"id": 1, "status": "queued"}))
        server.shutdown()


def test_ctrl_c_says_where_the_result_will_be(site, submit):
    Path("a-plus-b.py").write_text(ENDLESS)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A run in the background would pass on that it ignores the signal.
    usual = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([*MANAGE, "submit", "a-plus-b.py"], **pipes, **usual) as client:
        url = client.stdout.readline().split()[-1]
        client.send_signal(signal.SIGINT)
        assert client.stderr.read() == f"Stopped. The site has your submission. Its result will be at {url}\n"
    assert client.returncode == 130
