"""The two ways to start a program: through a launcher, or as a fork of this interpreter."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import fcntl
import os

from . import interpreter
from .channel import FROM_WORKER, TO_WORKER

F_SETPIPE_SZ, PIPE_BYTES = 1031, 1 << 20
# The image has a static BusyBox, which starts in a third of the time.
LAUNCHER = "/opt/busybox" if os.path.exists("/opt/busybox") else "/usr/bin/setsid"

try:
    with open("/proc/sys/kernel/pid_max") as _setting:
        PID_MAX, FIRST_PID_AFTER_WRAP = int(_setting.read()), 300
except FileNotFoundError:
    PID_MAX, FIRST_PID_AFTER_WRAP = 65537, 2  # gVisor


class IsProgram(BaseException):
    """Raised in a forked child, to leave the runner's code and let the interpreter run the program."""


class Child:
    """A program's process and its three streams. Any further files are its descriptors from 3 on."""

    def __init__(self, input_file: int, *more_files: int) -> None:
        (out, stdout), (err, stderr) = os.pipe(), os.pipe()
        stdin, *more = (os.open(f"/proc/self/fd/{file}", os.O_RDONLY) for file in (input_file, *more_files))
        self.streams = (stdin, stdout, stderr, *more)
        self.pipes = (out, err)
        self.pid = self.launcher = 0
        for pipe in self.pipes:
            fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_NONBLOCK)
        try:  # noqa: SIM105 - contextlib would add to what every forked program inherits
            fcntl.fcntl(out, F_SETPIPE_SZ, PIPE_BYTES)
        except OSError:
            pass  # the user's allowance for pipes is spent; a small one is only slower

    def launch(self, argv: list[str], env: dict[str, str]) -> None:
        """A process's peak memory starts at its parent's size, so a tiny launcher forks the program, and leaves."""
        actions = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(self.streams)]
        self.launcher = os.posix_spawn(
            LAUNCHER,
            ["setsid", *argv],
            env,
            file_actions=[(os.POSIX_SPAWN_CLOSE, FROM_WORKER), (os.POSIX_SPAWN_CLOSE, TO_WORKER), *actions],
            setpgroup=0,  # `setsid` forks only if it leads a group
            setsigmask=(),
            setsigdef=(_signal.SIGPIPE, _signal.SIGXFSZ),
        )
        # Nothing else is alive in this namespace to take the next number.
        self.pid = self.launcher + 1 if self.launcher + 1 < PID_MAX else FIRST_PID_AFTER_WRAP

    def fork(self, args: list[str], only_compile: bool) -> None:
        self.pid = os.fork()
        if not self.pid:
            interpreter.enter_child(self.streams, args)
            if only_compile:
                interpreter.compile_program()
            raise IsProgram

    def close(self) -> None:
        for descriptor in (*self.streams, *self.pipes):
            os.close(descriptor)
