"""A two-way byte stream to a runner, on which neither direction can block the other, and nothing waits for ever."""

import selectors
import socket
import ssl
import time
from collections.abc import Iterable, Iterator

from sandbox.steps import SandboxError

CHUNK_BYTES = 1 << 18
WOULD_BLOCK = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)


class Stream:
    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self._connection = connection
        self._outgoing: Iterator[bytes] = iter(())
        self._unsent = memoryview(b"")
        self._received = bytearray()

    def send(self, chunks: Iterable[bytes]) -> None:
        """The chunks are taken one by one while `read` waits."""
        self._outgoing = iter(chunks)

    def read(self, size: int, deadline: float) -> bytes:
        while len(self._received) < size:
            self._received += self._decode(self._exchange(deadline))
        data = bytes(self._received[:size])
        del self._received[:size]
        return data

    def is_idle(self) -> bool:
        """False once the other end has gone."""
        try:
            self._connection.recv(1)
        except OSError as error:
            return isinstance(error, WOULD_BLOCK)
        return False

    def close(self) -> None:
        self._connection.close()

    def last_words(self) -> str:
        """What the runner wrote to its own standard error."""
        return ""

    def _decode(self, data: bytes) -> bytes:
        return data

    def _exchange(self, deadline: float) -> bytes:
        while (seconds := deadline - time.monotonic()) > 0:
            self._send_some()
            try:
                data = self._connection.recv(CHUNK_BYTES)
            except WOULD_BLOCK:
                with selectors.PollSelector() as selector:
                    selector.register(
                        self._connection, selectors.EVENT_READ | selectors.EVENT_WRITE * bool(self._unsent)
                    )
                    selector.select(seconds)
                continue
            except OSError:
                data = b""
            if not data:
                raise SandboxError(f"The sandbox ended unexpectedly. {self.last_words()}".strip())
            return data
        raise SandboxError("The sandbox stopped answering.")

    def _send_some(self) -> None:
        while True:
            if not self._unsent:
                if (chunk := next(self._outgoing, None)) is None:
                    return
                self._unsent = memoryview(chunk)
            try:
                self._unsent = self._unsent[self._connection.send(self._unsent) :]
            except OSError:
                return  # either it is full, or the next read tells why it broke
