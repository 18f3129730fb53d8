"""Follow one started program to its end: pass its output on, stop it at a limit, and measure it."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os
import select
import time

from . import usage
from .channel import FROM_WORKER, STDERR, STDOUT, Channel
from .lockdown import SCRATCH
from .starting import Child

SAMPLE_SECONDS = 0.01
REST_MS = 2
BUSY_BYTES = 1 << 15
SCRATCH_FILES = 4096
MOST_PATIENCE = 5  # times the wall limit, however busy the machine is


class Watch:
    def __init__(self, channel: Channel, child_ended: int, child: Child, limits: dict[str, int]) -> None:
        self._channel, self._child_ended, self._child, self._limits = channel, child_ended, child, limits
        self._start = self._clock()
        self.status: int | None = None
        self.cpu_us = self.peak_kb = self.output_bytes = self.wall_us = 0
        self.stopped_for = ""
        self._sampled_cpu_us = self._stderr_bytes = 0
        self._left_behind = True  # whether any process may still be there

    def follow(self) -> None:
        self._attend()
        self.wall_us = int((self._clock() - self._start) * 1e6)
        if self._left_behind:
            try:  # noqa: SIM105 - contextlib would add to what every forked program inherits
                os.kill(-1, _signal.SIGKILL)
            except ProcessLookupError:
                pass
            self._reap(0)
        while self._pass_output():
            pass
        self._channel.add_tail(STDERR)
        # A process that ignores SIGCHLD keeps its children's time out of its own account.
        self.cpu_us = max(self.cpu_us, self._sampled_cpu_us)

    def _attend(self) -> None:
        """Until the program ends, or must be stopped."""
        resting, reading = select.poll(), select.poll()
        for poll in (resting, reading):
            poll.register(self._child_ended, select.POLLIN)
            poll.register(FROM_WORKER, 0)  # only its hang-up
        for pipe in self._child.pipes:
            reading.register(pipe, select.POLLIN)
        busy, next_sample = False, self._start + SAMPLE_SECONDS
        while not self.stopped_for:
            # Waking for each small write would cost the program more than the write does.
            for descriptor, _ in (reading if busy else resting).poll(REST_MS):
                if descriptor == FROM_WORKER:
                    raise EOFError
                if descriptor == self._child_ended:
                    os.read(descriptor, 128)
                    self._reap(os.WNOHANG)
            if self.status is not None or not self._left_behind:
                break
            busy = self._pass_output() >= BUSY_BYTES
            self._channel.flush_if_due()
            if (now := self._clock()) >= next_sample:
                self._sample(now - self._start)
                next_sample = now + SAMPLE_SECONDS

    def _clock(self) -> float:
        """It stands still while the worker takes no output, which is not the program's fault."""
        return time.monotonic() - self._channel.blocked_seconds

    def _reap(self, options: int) -> None:
        while True:
            try:
                process, status, used = os.wait4(-1, options)
            except ChildProcessError:
                self._left_behind = False
                return
            if not process:
                return
            if process == self._child.pid and self.status is None:
                self.status = status
            if process != self._child.launcher:
                self.cpu_us += int((used.ru_utime + used.ru_stime) * 1e6)
                self.peak_kb = max(self.peak_kb, used.ru_maxrss)

    def _pass_output(self) -> int:
        return self._pass_stdout() + self._pass_stderr()

    def _pass_stdout(self) -> int:
        count = self._channel.add_from(STDOUT, self._child.pipes[0])
        self.output_bytes += count
        if self.output_bytes > self._limits["output_bytes"]:
            self.stopped_for = self.stopped_for or "output"
        return count

    def _pass_stderr(self) -> int:
        if self._stderr_bytes > BUSY_BYTES:
            return self._channel.keep_tail(self._child.pipes[1])
        self._stderr_bytes += (count := self._channel.add_from(STDERR, self._child.pipes[1]))
        return count

    def _sample(self, seconds: float) -> None:
        cpu_us, memory_kb = usage.cpu_us_and_memory_kb()
        self._sampled_cpu_us = max(self._sampled_cpu_us, self.cpu_us + cpu_us)
        self.peak_kb = max(self.peak_kb, memory_kb)
        scratch, wall = os.statvfs(SCRATCH), self._limits["wall_ms"] / 1000
        if self.peak_kb > self._limits["memory_kb"]:
            self.stopped_for = "memory"
        elif self._sampled_cpu_us > (self._limits["cpu_ms"] + self._limits["close_call_ms"]) * 1000:
            self.stopped_for = "cpu"
        elif scratch.f_files - scratch.f_ffree > SCRATCH_FILES:
            self.stopped_for = "files"
        elif self._limits["threads"] and usage.threads(self._child.launcher) > self._limits["threads"]:
            self.stopped_for = "threads"
        elif seconds > wall and (seconds > wall * MOST_PATIENCE or seconds - usage.seconds_kept_waiting() > wall):
            self.stopped_for = "wall"
