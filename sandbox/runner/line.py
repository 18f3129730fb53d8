"""The input of a program that talks.

The worker sends frames: input, the end of input, and last of all a goodbye, which also stops a program that still runs.
"""

from __future__ import annotations

import fcntl
import os

from . import libc
from .channel import BUFFER_BYTES, FROM_WORKER, HEADER_BYTES

INPUT, GOODBYE = b"i", b"."

_buffer = libc.memory_not_inherited(BUFFER_BYTES)


class Line:
    """The way to a program's standard input. What the pipe cannot take waits in a file, so nobody blocks on it."""

    def __init__(self, backlog: int) -> None:
        self.far_end, self.pipe = os.pipe()
        fcntl.fcntl(self.pipe, fcntl.F_SETFL, os.O_NONBLOCK)
        self._backlog, self._backlog_start = backlog, 0
        self.received_frames = self.backlog_bytes = 0
        self.ended = self.said_goodbye = False

    def take_frame(self, deliver: bool = True) -> None:
        self._read(HEADER_BYTES)
        header = libc.bytes_at(_buffer, HEADER_BYTES)
        size = int.from_bytes(header[1:], "big")
        self._read(size)
        self.received_frames += 1
        if header[:1] != INPUT:
            self.ended, self.said_goodbye = True, header[:1] == GOODBYE
        elif deliver:
            done = 0 if self.backlog_bytes else max(0, libc.write(self.pipe, _buffer, size))
            if done < size:
                os.lseek(self._backlog, self._backlog_start + self.backlog_bytes, os.SEEK_SET)
                self.backlog_bytes += libc.checked(libc.write(self._backlog, _buffer + done, size - done))

    def catch_up(self) -> None:
        os.lseek(self._backlog, self._backlog_start, os.SEEK_SET)
        size = libc.checked(libc.read(self._backlog, _buffer, min(self.backlog_bytes, BUFFER_BYTES // 4)))
        done = max(0, libc.write(self.pipe, _buffer, size))
        self.backlog_bytes -= done
        self._backlog_start = self._backlog_start + done if self.backlog_bytes else 0

    def close_pipe(self) -> None:
        if self.pipe >= 0:
            os.close(self.pipe)
            self.pipe = -1

    def close(self) -> None:
        """Input may still be on its way to a program that has ended."""
        while not self.said_goodbye:
            self.take_frame(deliver=False)
        self.close_pipe()
        os.close(self.far_end)

    def _read(self, size: int) -> None:
        done = 0
        while done < size:
            if not (count := libc.checked(libc.read(FROM_WORKER, _buffer + done, size - done))):
                raise EOFError
            done += count
