"""Follow a program whose input arrives while it runs, and whose output must leave at once.

The worker sends frames: input, the end of input, and last of all a goodbye, which also stops a program that still runs.
"""

from __future__ import annotations

import fcntl
import os
import select
import time

from . import libc, usage
from .channel import BUFFER_BYTES, FROM_WORKER, HEADER_BYTES, SILENCE, Channel
from .starting import Child
from .watch import SAMPLE_SECONDS, Watch

INPUT, END_OF_INPUT, GOODBYE = b"i", b"z", b"."
# Two wake-ups lie between a program's input and its reply, and they are the relay's time.
FORGIVEN_SECONDS = 0.002

_buffer = libc.memory_not_inherited(BUFFER_BYTES)


class Line:
    """The way to a program's standard input. What the pipe cannot take waits in a file, so nobody blocks on it."""

    def __init__(self, backlog: int) -> None:
        self.far_end, self.pipe = os.pipe()
        fcntl.fcntl(self.pipe, fcntl.F_SETFL, os.O_NONBLOCK)
        self._backlog, self._backlog_start = backlog, 0
        self.received_bytes = self.backlog_bytes = 0
        self.ended = self.said_goodbye = False

    def take_frame(self, deliver: bool = True) -> None:
        self._read(HEADER_BYTES)
        header = libc.bytes_at(_buffer, HEADER_BYTES)
        size = int.from_bytes(header[1:], "big")
        self._read(size)
        self.received_bytes += size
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


class Talk(Watch):
    """A silence that the program ends is its own time; one that input ends was spent waiting.

    Whose an unended silence is, only the worker can tell, as it hears of both sides.
    """

    def __init__(self, channel: Channel, child_ended: int, child: Child, limits: dict[str, int], line: Line) -> None:
        self._line, self._own_seconds, self._last_word = line, 0.0, time.monotonic()
        self._silence = (0.0, 0.0)  # when it began, and the idle seconds when it was first noticed
        super().__init__(channel, child_ended, child, limits)

    def _attend(self) -> None:
        line, (stdout, stderr), poll = self._line, self._child.pipes, select.poll()
        for descriptor in (self._child_ended, FROM_WORKER, stdout, stderr):
            poll.register(descriptor, select.POLLIN)
        poll.register(line.pipe, 0)
        next_sample, behind = self._last_word + SAMPLE_SECONDS, False
        while not self.stopped_for and self.status is None and self._left_behind:
            for descriptor, _ in poll.poll(int(SAMPLE_SECONDS * 1000)):
                if descriptor == stdout:
                    self._say()
                elif descriptor == FROM_WORKER:
                    self._hear()
                elif descriptor == stderr:
                    self._pass_stderr()
                    self._channel.flush_if_due()
                elif descriptor == self._child_ended:
                    os.read(descriptor, 128)
                    self._reap(os.WNOHANG)
                else:
                    line.catch_up()
            if behind != bool(line.backlog_bytes):
                behind = not behind
                poll.modify(line.pipe, select.POLLOUT * behind)
            if line.ended and not behind and line.pipe >= 0:
                poll.unregister(line.pipe)
                line.close_pipe()
            if line.said_goodbye and self.status is None:
                self.stopped_for = self.stopped_for or "request"
            elif (now := time.monotonic()) >= next_sample and self.status is None:
                self._sample(self._clock() - self._start)
                if now - self._last_word > SAMPLE_SECONDS:
                    self._tell_of_silence(now)
                next_sample = now + SAMPLE_SECONDS

    def _say(self) -> None:
        now = time.monotonic()
        if self._pass_stdout():
            self._channel.flush()
            self._own_seconds += max(0, now - self._last_word - FORGIVEN_SECONDS * (not self._line.ended))
            self._last_word = time.monotonic()

    def _hear(self) -> None:
        self._line.take_frame()
        self._last_word = time.monotonic()

    def _clock(self) -> float:
        return self._own_seconds + (time.monotonic() - self._last_word if self._line.ended else 0)

    def _tell_of_silence(self, now: float) -> None:
        idle_seconds = now - self._sampled_cpu_us / 1e6 - usage.seconds_kept_waiting()
        if self._silence[0] != self._last_word:
            self._silence = self._last_word, idle_seconds
        idle_ms = (idle_seconds - self._silence[1]) * 1000
        self._channel.add(SILENCE, b"%d %d %s" % (self._line.received_bytes, int(idle_ms), _doing()))
        self._channel.flush()


def _doing() -> bytes:
    """By where in the kernel its threads are. A kernel that does not tell only makes the worker wait longer."""
    if any(stat.rpartition(b")")[2][1:2] in (b"R", b"D") for stat in usage.of_each_thread("stat")):
        return b"running"
    places = b" ".join(usage.of_each_thread("wchan"))
    if b"nanosleep" in places:
        return b"sleeping"
    return b"reading" if b"pipe_read" in places or b"pipe_wait" in places else b"waiting"
