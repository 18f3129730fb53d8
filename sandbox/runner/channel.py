"""The stream to the worker.

In: a 4-byte length and a marshalled request, then a command's input. Out: frames of a kind, a 4-byte length and data.

A test's input and output pass through buffers that forked children do not inherit, and never become Python
objects: a program forked from this process finds nothing of another test in its memory.
"""

from __future__ import annotations

import marshal
import os
import select
import time

from . import libc

FROM_WORKER, TO_WORKER = 3, 4
READY, BUILT, STDOUT, STDERR, AGAIN, RESULT = b"+", b"b", b"o", b"e", b"a", b"r"
FILE, FILE_DATA, SILENCE = b"f", b"d", b"s"
HEADER_BYTES = 5
BUFFER_BYTES = 1 << 18
TAIL_BYTES = 1 << 14
# Each write wakes the engine and the worker, which costs as much as a fifth of a short test. So results go in batches.
FLUSH_SECONDS = 0.008


class Channel:
    def __init__(self) -> None:
        self._incoming = libc.memory_not_inherited(BUFFER_BYTES)
        self._buffer = libc.memory_not_inherited(2 * BUFFER_BYTES)
        self._used = self._tail = 0
        self._flush_time = 0.0
        self.blocked_seconds = 0.0  # as when the worker is still comparing an earlier test's output
        self._requests = select.poll()
        self._requests.register(FROM_WORKER, select.POLLIN)

    def request(self) -> tuple:
        if self._requests.poll(0):
            self.flush_if_due()
        else:
            self.flush()
        return marshal.loads(self.read(int.from_bytes(self.read(4), "big")))

    def receive_into(self, file: int, size: int) -> None:
        os.ftruncate(file, 0)
        os.lseek(file, 0, os.SEEK_SET)
        while size:
            count = libc.checked(libc.read(FROM_WORKER, self._incoming, min(size, BUFFER_BYTES)))
            if not count:
                raise EOFError
            self._write(file, self._incoming, count)
            size -= count

    def add(self, kind: bytes, data: bytes = b"") -> None:
        frame = kind + len(data).to_bytes(4, "big") + data
        libc.copy_to(self._buffer + self._used, frame, len(frame))
        self._used += len(frame)

    def add_from(self, kind: bytes, pipe: int) -> int:
        """Add a frame of what the pipe holds now, and return its size."""
        start = self._buffer + self._used
        count = libc.read(pipe, start + HEADER_BYTES, BUFFER_BYTES // 2)
        if count <= 0:
            return 0
        libc.copy_to(start, kind + count.to_bytes(4, "big"), HEADER_BYTES)
        self._used += HEADER_BYTES + count
        if self._used > BUFFER_BYTES // 2:
            self.flush()
        return count

    def keep_tail(self, pipe: int) -> int:
        """Read on, and keep only the last bytes. No input arrives while a program runs, so its buffer is free."""
        count = max(0, libc.read(pipe, self._incoming + self._tail, BUFFER_BYTES - TAIL_BYTES))
        end = self._tail + count
        self._tail = min(end, TAIL_BYTES)
        libc.copy_to(self._incoming, self._incoming + end - self._tail, self._tail)
        return count

    def add_tail(self, kind: bytes) -> None:
        if self._tail:
            libc.copy_to(self._buffer + self._used, kind + self._tail.to_bytes(4, "big"), HEADER_BYTES)
            libc.copy_to(self._buffer + self._used + HEADER_BYTES, self._incoming, self._tail)
            self._used += HEADER_BYTES + self._tail
            self._tail = 0

    def flush_if_due(self) -> None:
        if self._used and (time.monotonic() > self._flush_time or self._used > BUFFER_BYTES // 2):
            self.flush()

    def flush(self) -> None:
        start = time.monotonic()
        self._write(TO_WORKER, self._buffer, self._used)
        end = time.monotonic()
        self._used, self._flush_time = 0, end + FLUSH_SECONDS
        self.blocked_seconds += end - start

    def _write(self, file: int, address: int, size: int) -> None:
        done = 0
        while done < size:
            done += libc.checked(libc.write(file, address + done, size - done))

    def read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := os.read(FROM_WORKER, size - len(data))):
                raise EOFError
            data += more
        return data
