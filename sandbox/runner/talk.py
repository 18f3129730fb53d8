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

# After a trip through the relay the processor's caches are cold, and a read and a write cost several times what they
# would through a pipe. The kernel's part shows by how much; an interpreter loses up to 1.5 times as much again.
COLD_START_FACTOR = 2.5
MOST_COLD_START_US = 50  # for each reply, so that work cannot be hidden there


class Talk(Watch):
    """Its clock runs only while the program is seen to be still, as any other delay may be the relay's.

    A silence that the program ends is its own time; one that input ends was spent waiting. Whose an unended silence is,
    only the worker can tell, as it hears of both sides.
    """

    def __init__(self, channel: Channel, child_ended: int, child: Child, limits: dict[str, int], line: Line) -> None:
        self._line, self._own_seconds = line, 0.0
        self._replies, self._was_told, self._closed_output = 0, False, False
        self._end_silence()
        os.dup2(child.streams[0], child.streams[1])  # our copy of its output would keep that from ever closing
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
            for descriptor, events in poll.poll(int(SAMPLE_SECONDS * 1000)):
                if descriptor == stdout:
                    if not self._say() and events & select.POLLHUP:
                        self._closed_output = True
                        poll.unregister(stdout)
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
        if count := self._pass_stdout():
            self._channel.flush()
            self._replies, self._was_told = self._replies + self._was_told, False
            self._own_seconds += self._still_seconds
            self._end_silence()
        return count

    def _hear(self) -> None:
        self._line.take_frame()
        self._was_told = True
        self._end_silence()

    def _end_silence(self) -> None:
        self._last_word, self._still_seconds, self._last_still = time.monotonic(), 0.0, 0.0

    def _clock(self) -> float:
        return self._own_seconds + self._still_seconds * self._line.ended

    def _tell_of_silence(self, now: float) -> None:
        doing = _doing()
        if doing == b"reading" and self._line.backlog_bytes:
            doing = b"running"  # it only waits for this process
        if self._say():  # it spoke just before it was seen to read
            return
        if doing == b"running":
            self._last_still = 0.0
        else:
            self._still_seconds += now - (self._last_still or now)
            self._last_still = now
        numbers = self._line.received_frames, int(self._still_seconds * 1000), self._closed_output
        self._channel.add(SILENCE, b"%d %d %d %s" % (*numbers, doing))
        self._channel.flush()


def _doing() -> bytes:
    """By where in the kernel its threads are. A kernel that does not tell only makes the worker wait longer."""
    if any(stat.rpartition(b")")[2][1:2] in (b"R", b"D") for stat in usage.of_each_thread("stat")):
        return b"running"
    places = b" ".join(usage.of_each_thread("wchan"))
    if b"nanosleep" in places:
        return b"sleeping"
    return b"reading" if b"pipe_read" in places or b"pipe_wait" in places else b"waiting"
