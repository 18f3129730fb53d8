"""Carry out the worker's requests, in order, until it hangs up."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import fcntl
import os
import resource

from . import interpreter, libc, lockdown, usage
from .channel import AGAIN, FROM_WORKER, READY, RESULT, TO_WORKER, Channel
from .watch import Watch

TRIES_OF_A_CLOSE_CALL = 3
F_SETPIPE_SZ, PIPE_BYTES = 1031, 1 << 20
FIRST_PID_AFTER_WRAP = 300


class Runner:
    def __init__(self) -> None:
        self.channel = Channel()
        _signal.pthread_sigmask(_signal.SIG_BLOCK, [_signal.SIGCHLD])
        self.child_ended = libc.signal_descriptor(_signal.SIGCHLD)
        # A real file, because programs seek in their input, map it and ask for its size.
        self.input = libc.memory_file(b"stdin")
        os.fchmod(self.input, 0o444)
        with open("/proc/sys/kernel/pid_max") as setting:
            self.pid_max = int(setting.read())
        os.chdir(lockdown.BUILD)

    def serve(self) -> None:
        """Returns only in a child that is to run the Python program."""
        self.channel.add(READY)
        while True:
            self.channel.flush()
            action, *details = self.channel.request()
            if action == "run":
                if self.run(*details):
                    return
            elif action == "write":
                with open(f"{lockdown.BUILD}/{details[0]}", "wb") as file:
                    file.write(details[1])
            elif action == "become":
                interpreter.become(*details)
            elif action == "preload":
                interpreter.preload(*details)
            elif action == "seal":
                lockdown.seal()
                os.chdir(lockdown.SCRATCH)

    def run(self, start: str, argv: list[str], env: dict[str, str], limits: dict[str, int], input_bytes: int) -> bool:
        os.ftruncate(self.input, 0)
        os.lseek(self.input, 0, os.SEEK_SET)
        self.channel.receive_into(self.input, input_bytes)
        most = resource.getrlimit(resource.RLIMIT_STACK)[1]
        # Far above the memory limit, so that a huge local array is stopped for its memory, and does not just crash.
        # Not above the machine's memory, as a new thread asks for a stack of this size.
        wanted = max(limits["memory_kb"], os.sysconf("SC_PHYS_PAGES") * usage.PAGE_KB // 2) * 1024
        resource.setrlimit(resource.RLIMIT_STACK, (wanted if most < 0 else min(wanted, most), most))
        for tries_left in reversed(range(TRIES_OF_A_CLOSE_CALL)):
            watch = self.run_once(start, argv, env, limits)
            if watch is None:
                return True
            if watch.stopped_for or watch.cpu_us <= limits["cpu_ms"] * 1000 or not tries_left:
                break
            self.channel.add(AGAIN)
        assert watch is not None
        assert watch.status is not None
        crashed_alone = start == "exec" and os.WIFSIGNALED(watch.status) and not watch.stopped_for
        numbers = os.waitstatus_to_exitcode(watch.status), watch.cpu_us, watch.wall_us, watch.peak_kb
        image_kb = usage.image_kb(argv[0]) if crashed_alone else 0
        self.channel.add(RESULT, b"%d %d %d %d %d %s" % (*numbers, image_kb, watch.stopped_for.encode() or b"-"))
        return False

    def run_once(self, start: str, argv: list[str], env: dict[str, str], limits: dict[str, int]) -> Watch | None:
        stdin = os.open(f"/proc/self/fd/{self.input}", os.O_RDONLY)
        (out, stdout), (err, stderr) = os.pipe(), os.pipe()
        for pipe in (out, err):
            fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_NONBLOCK)
        try:  # noqa: SIM105 - contextlib would add to what every forked program inherits
            fcntl.fcntl(out, F_SETPIPE_SZ, PIPE_BYTES)
        except OSError:
            pass  # the user's allowance for pipes is spent; a small one is only slower
        if start == "exec":
            program, launcher = self.launch(argv, env, (stdin, stdout, stderr))
        elif not (program := os.fork()):
            interpreter.enter_child(stdin, stdout, stderr)
            if start == "check":
                interpreter.check_syntax()
            return None
        else:
            launcher = 0
        watch = Watch(self.channel, self.child_ended, (out, err), limits)
        watch.follow(program, launcher)
        for descriptor in (stdin, stdout, stderr, out, err):
            os.close(descriptor)
        lockdown.wipe_scratch()
        return watch

    def launch(self, argv: list[str], env: dict[str, str], streams: tuple[int, int, int]) -> tuple[int, int]:
        """A process's peak memory starts at its parent's size, so a tiny launcher forks the program, and leaves."""
        actions = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
        launcher = os.posix_spawn(
            "/usr/bin/setsid",
            ["setsid", "--fork", *argv],
            {**os.environ, **env},
            file_actions=[*actions, (os.POSIX_SPAWN_CLOSE, FROM_WORKER), (os.POSIX_SPAWN_CLOSE, TO_WORKER)],
            setsigmask=(),
            setsigdef=(_signal.SIGPIPE, _signal.SIGXFSZ),
        )
        # Nothing else is alive in this namespace to take the next number.
        return (launcher + 1 if launcher + 1 < self.pid_max else FIRST_PID_AFTER_WRAP), launcher


def serve(plain_modules: set[str]) -> None:
    if os.getpid() != 1:
        raise RuntimeError("The runner must be process 1, or programs could signal it.")
    lockdown.protect_runner()
    interpreter.look_plain(plain_modules)
    Runner().serve()
