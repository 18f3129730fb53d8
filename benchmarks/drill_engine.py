"""The Docker engine that the drill takes away: one of its own, or only its own way to an engine that others use."""

import contextlib
import os
import signal
import socket
import subprocess
import threading
from collections.abc import Iterator
from pathlib import Path

import docker
from docker.errors import ImageNotFound

from sandbox.docker_image import ensure_image
from tests.site import eventually

SCRIPT = Path(__file__).resolve().parent.parent / ".ci" / "engine"


class OwnEngine:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.url = f"unix://{folder}/docker.sock"

    def start(self) -> None:
        # In namespaces of its own, it can touch neither the bridge nor the containers of the machine's engine.
        apart = ["--containerd-namespace=assay-drill", "--containerd-plugins-namespace=assay-drill-plugins"]
        subprocess.run(["unshare", "--net", SCRIPT, "start", self.folder, *apart], check=True)

    def stop(self, by: signal.Signals = signal.SIGTERM) -> None:
        """Unlike `down`, it leaves the containers to the engine, as a restart of the service does."""
        pid = int((self.folder / "pid").read_text())
        os.kill(pid, by)
        eventually(lambda: not Path(f"/proc/{pid}").exists(), seconds=120)

    def containers(self) -> list[dict]:
        return docker.APIClient(self.url).containers(all=True)

    def take_image(self) -> None:
        """From the machine's engine, which builds it if need be: this one has no network."""
        theirs, ours = docker.from_env(timeout=3600).api, docker.APIClient(self.url, timeout=3600)
        image = ensure_image(theirs, print)
        try:
            ours.inspect_image(image)
        except ImageNotFound:
            print("Copying the sandbox image.", flush=True)
            list(ours.load_image(theirs.get_image(image)))
            ours.inspect_image(image)


@contextlib.contextmanager
def own_engine(folder: Path) -> Iterator[OwnEngine]:
    engine = OwnEngine(folder.resolve())
    if (engine.folder / "pid").exists():
        raise SystemExit(f"An engine may be running in {folder}, as it has a pid file. The drill stops only its own.")
    engine.start()
    try:
        engine.take_image()
        yield engine
    finally:
        subprocess.run([SCRIPT, "down", engine.folder], check=True)


class Relay:
    """Passes a socket of its own on to an engine's. To its clients, stopping it is like the engine's death."""

    def __init__(self, path: Path, engine_path: str) -> None:
        self._path, self._engine_path = path, engine_path
        self.url = f"unix://{path}"

    def start(self) -> None:
        self._connections: set[socket.socket] = set()
        self._listener = socket.create_server(str(self._path), family=socket.AF_UNIX)
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def stop(self, by: signal.Signals = signal.SIGKILL) -> None:
        self._path.unlink()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._acceptor.join()
        for connection in list(self._connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with self._listener, contextlib.suppress(OSError):
            while True:
                client, engine = self._listener.accept()[0], socket.socket(socket.AF_UNIX)
                engine.connect(self._engine_path)
                self._connections |= {client, engine}
                threading.Thread(target=self._join, args=[client, engine], daemon=True).start()

    def _join(self, client: socket.socket, engine: socket.socket) -> None:
        with client, engine:
            replies = threading.Thread(target=_pass_on, args=[engine, client], daemon=True)
            replies.start()
            _pass_on(client, engine)
            replies.join()
        self._connections -= {client, engine}


def _pass_on(source: socket.socket, sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 16):
            sink.sendall(data)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)
