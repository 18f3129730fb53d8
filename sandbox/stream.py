"""A two-way byte stream to a runner, on which neither direction can block the other, and nothing waits for ever."""

import selectors
import socket
import ssl
import time
from collections import deque
from collections.abc import Iterable, Iterator

from sandbox.steps import SandboxError

CHUNK_BYTES = 1 << 18
HEADER_BYTES = 5
NO_ANSWER = "The sandbox stopped answering."
WOULD_BLOCK = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)


class Stream:
    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self._connection = connection
        self._outgoing: deque[Iterator[bytes]] = deque()
        self._unsent = memoryview(b"")
        self._received = bytearray()

    def send(self, chunks: Iterable[bytes]) -> None:
        """The chunks are taken one by one while `read` waits, or by `send_some`."""
        self._outgoing.append(iter(chunks))

    def read(self, size: int, deadline: float) -> bytes:
        while len(self._received) < size:
            if (seconds := deadline - time.monotonic()) <= 0:
                raise SandboxError(NO_ANSWER)
            unsent = self.send_some()
            if not self.receive_some():
                with selectors.PollSelector() as selector:
                    selector.register(self._connection, selectors.EVENT_READ | selectors.EVENT_WRITE * unsent)
                    selector.select(seconds)
        data = bytes(self._received[:size])
        del self._received[:size]
        return data

    def frame(self, deadline: float) -> tuple[bytes, bytes]:
        """A kind, and data."""
        header = self.read(HEADER_BYTES, deadline)
        return header[:1], self.read(_size_of_frame(header), deadline)

    def has_frame(self) -> bool:
        size = len(self._received)
        return size >= HEADER_BYTES and size >= HEADER_BYTES + _size_of_frame(self._received)

    def fileno(self) -> int:
        return self._connection.fileno()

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

    def receive_some(self) -> bool:
        """Without waiting. Whether anything came."""
        try:
            data = self._connection.recv(CHUNK_BYTES)
        except WOULD_BLOCK:
            return False
        except OSError:
            data = b""
        if not data:
            raise SandboxError(f"The sandbox ended unexpectedly. {self.last_words()}".strip())
        self._received += self._decode(data)
        return True

    def send_some(self) -> bool:
        """Without waiting. Whether anything is left."""
        while self._unsent or self._outgoing:
            if self._unsent:
                try:
                    self._unsent = self._unsent[self._connection.send(self._unsent) :]
                except OSError:
                    return True  # either it is full, or the next read tells why it broke
            elif (chunk := next(self._outgoing[0], None)) is None:
                self._outgoing.popleft()
            else:
                self._unsent = memoryview(chunk)
        return False

    def _decode(self, data: bytes) -> bytes:
        return data


def _size_of_frame(start: bytes | bytearray) -> int:
    if (size := int.from_bytes(start[1:HEADER_BYTES], "big")) > CHUNK_BYTES:
        raise SandboxError("The sandbox sent something that is not a frame.")
    return size
