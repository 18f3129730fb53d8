"""Follow a program whose input arrives while it runs, and whose output must leave at once."""

from __future__ import annotations

import os
import resource
import select
import time

from . import usage
from .channel import FROM_WORKER, SILENCE, Channel
from .line import Line
from .starting import Child
from .watch import SAMPLE_SECONDS, Watch

# Two wake-ups lie between a program's input and its reply, and they are the relay's time.
FORGIVEN_SECONDS = 0.002
# After a trip through the relay the processor's caches are cold, and a read and a write cost several times what they
# would through a pipe. The kernel's part shows by how much; the runtime's buffers lose about half as much again.
COLD_START_FACTOR = 1.5
MOST_COLD_START_US = 30  # for each reply, so that work cannot be hidden there


class Talk(Watch):
    """A silence that the program ends is its own time; one that input ends was spent waiting.

    Whose an unended silence is, only the worker can tell, as it hears of both sides.
    """

    def __init__(self, channel: Channel, child_ended: int, child: Child, limits: dict[str, int], line: Line) -> None:
        self._line, self._own_seconds, self._last_word = line, 0.0, time.monotonic()
        self._silence = (0.0, 0.0)  # when it began, and the idle seconds when it was first noticed
        self._replies, self._was_told = 0, False
        self._cpu_ms = limits["cpu_ms"]
        super().__init__(channel, child_ended, child, dict(limits))

    def follow(self) -> None:
        earlier_seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_stime
        super().follow()
        kernel_us = int((resource.getrusage(resource.RUSAGE_CHILDREN).ru_stime - earlier_seconds) * 1e6)
        self.cpu_us = max(0, self.cpu_us - self._forgiven_us(kernel_us))

    def _forgiven_us(self, kernel_us: int) -> int:
        return min(int(kernel_us * COLD_START_FACTOR), self._replies * MOST_COLD_START_US)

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
                if self._sampled_cpu_us > self._cpu_ms * 500:  # well before it matters
                    self._limits["cpu_ms"] = self._cpu_ms + self._forgiven_us(usage.kernel_us()) // 1000
                self._sample(self._clock() - self._start)
                if now - self._last_word > SAMPLE_SECONDS:
                    self._tell_of_silence(now)
                next_sample = now + SAMPLE_SECONDS

    def _say(self) -> int:
        now = time.monotonic()
        if count := self._pass_stdout():
            self._channel.flush()
            self._replies, self._was_told = self._replies + self._was_told, False
            self._own_seconds += max(0, now - self._last_word - FORGIVEN_SECONDS * (not self._line.ended))
            self._last_word = time.monotonic()
        return count

    def _hear(self) -> None:
        self._line.take_frame()
        self._last_word, self._was_told = time.monotonic(), True

    def _clock(self) -> float:
        return self._own_seconds + (time.monotonic() - self._last_word if self._line.ended else 0)

    def _tell_of_silence(self, now: float) -> None:
        idle_seconds = now - self._sampled_cpu_us / 1e6 - usage.seconds_kept_waiting()
        if self._silence[0] != self._last_word:
            self._silence = self._last_word, idle_seconds
        idle_ms = (idle_seconds - self._silence[1]) * 1000
        doing = _doing()
        if doing == b"reading" and self._line.backlog_bytes:
            doing = b"running"  # it only waits for this process
        if not self._say():  # it may have spoken just before it was seen to read
            self._channel.add(SILENCE, b"%d %d %s" % (self._line.received_bytes, int(idle_ms), doing))
            self._channel.flush()


def _doing() -> bytes:
    """By where in the kernel its threads are. A kernel that does not tell only makes the worker wait longer."""
    if any(stat.rpartition(b")")[2][1:2] in (b"R", b"D") for stat in usage.of_each_thread("stat")):
        return b"running"
    places = b" ".join(usage.of_each_thread("wchan"))
    if b"nanosleep" in places:
        return b"sleeping"
    return b"reading" if b"pipe_read" in places or b"pipe_wait" in places else b"waiting"
