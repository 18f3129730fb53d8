"""What stands around a deployed site, on loopback: a certificate, the documented nginx, and a mail server."""

import base64
import contextlib
import email
import re
import shutil
import socket
import socketserver
import ssl
import subprocess
import threading
from pathlib import Path

from tests.needs import require
from tests.site import eventually, free_port

GUIDE = Path(__file__).parents[2] / "docs/operating/deployment.md"


def make_certificate(folder, days=90):
    options = ["-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", str(days)]
    names = ["-subj", "/CN=tests", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run(["openssl", "req", *options, *names, *files], check=True, capture_output=True)
    return folder / "fullchain.pem"


@contextlib.contextmanager
def nginx(folder, certificate, port, site_port, *, without=None):
    """The guide's own block, less the lines that hold `without`."""
    require(program := shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    block = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    for theirs, ours in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000;": f"127.0.0.1:{site_port};",
        "judge.example.org": "127.0.0.1",
        "/etc/ssl/assay": str(certificate.parent),
    }.items():
        assert theirs in block
        block = block.replace(theirs, ours)
    lines = [line for line in block.splitlines() if not (without and without in line)]
    scratch = [f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")]
    head = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off;"
    (folder / "nginx.conf").write_text("\n".join([head, *scratch, *lines, "}"]))
    process = subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"])
    try:
        eventually(lambda: process.poll() is not None or listens(port))
        assert process.poll() is None
        yield
    finally:
        process.kill()
        process.wait()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class MailServer(socketserver.ThreadingTCPServer):
    """Takes mail from one sender, after STARTTLS and a password."""

    daemon_threads = True
    sender, login = "assay@example.org", b"\0assay@example.org\0p/ss#w@rd?%"

    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"smtp+tls://assay%40example.org:p%2Fss%23w%40rd%3F%25@127.0.0.1:{self.server_address[1]}"
        self.mails, self.tls = [], ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate, certificate.with_name("privkey.pem"))
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def finish_request(self, wire, _):
        with contextlib.suppress(OSError):
            self.converse(wire, "220 ready")
            with self.tls.wrap_socket(wire, server_side=True) as secured:
                self.converse(secured, "")

    def converse(self, wire, reply):
        with wire.makefile("rb") as lines:
            wire.sendall(f"{reply}\r\n".encode() if reply else b"")
            for line in lines:
                verb, _, rest = line.decode("latin-1").strip().partition(" ")
                match verb.upper():
                    case "EHLO":
                        reply = "250-here\r\n250-STARTTLS\r\n250 AUTH PLAIN"
                    case "STARTTLS":
                        wire.sendall(b"220 go on\r\n")
                        return
                    case "AUTH":
                        reply = "235 welcome" if base64.b64decode(rest.split()[1]) == self.login else "535 wrong"
                    case "MAIL" if self.sender not in rest:
                        reply = "553 not yours"
                    case "DATA":
                        wire.sendall(b"354 go on\r\n")
                        self.mails.append(email.message_from_bytes(b"".join(iter(lines.readline, b".\r\n"))))
                        reply = "250 taken"
                    case _:
                        reply = "250 ok"
                wire.sendall(f"{reply}\r\n".encode())
