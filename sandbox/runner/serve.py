"""Carry out the worker's requests, in order, until it hangs up."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os
import resource

from . import interpreter, libc, lockdown, usage
from .channel import AGAIN, BUILT, READY, RESULT, Channel
from .starting import Child, IsProgram
from .watch import Watch

TRIES_OF_A_CLOSE_CALL = 3
MACHINE_KB = os.sysconf("SC_PHYS_PAGES") * usage.PAGE_KB


class Runner:
    def __init__(self) -> None:
        self.channel = Channel()
        _signal.pthread_sigmask(_signal.SIG_BLOCK, [_signal.SIGCHLD])
        self.child_ended = libc.signal_descriptor(_signal.SIGCHLD)
        self.input = _input_file()
        self.more_inputs: list[int] = []
        self.environment = dict(os.environ)
        os.chdir(lockdown.BUILD)

    def serve(self) -> None:
        self.channel.add(READY)
        while True:
            action, *details = self.channel.request()
            if action == "run":
                self.run(*details)
            elif action == "run equipped":
                interpreter.load_late("equipped").run(self, *details)
            elif action == "write":
                if "/" in details[0]:
                    os.makedirs(os.path.dirname(f"{lockdown.BUILD}/{details[0]}"), exist_ok=True)
                with open(f"{lockdown.BUILD}/{details[0]}", "wb") as file:
                    file.write(details[1])
            elif action == "become":
                interpreter.become(details[0], details[1], before_leaving=self.channel.flush)
            elif action == "preload":
                interpreter.preload(*details)
            elif action == "seal":
                self.more_inputs = [_input_file() for _ in range(details[0])]  # none can be made afterwards
                lockdown.seal()
                build = os.statvfs(lockdown.BUILD)
                self.channel.add(BUILT, b"%d" % ((build.f_blocks - build.f_bfree) * build.f_frsize))
                os.chdir(lockdown.SCRATCH)

    def run(self, start: str, argv: list[str], env: dict[str, str], limits: dict[str, int], input_bytes: int) -> None:
        self.channel.receive_into(self.input, input_bytes)
        for tries_left in reversed(range(TRIES_OF_A_CLOSE_CALL)):
            child = Child(self.input)
            self.start(child, start, argv, env, limits)
            watch = Watch(self.channel, self.child_ended, child, limits)
            watch.follow()
            child.close()
            lockdown.wipe_scratch()
            if watch.stopped_for or watch.cpu_us <= limits["cpu_ms"] * 1000 or not tries_left:
                break
            self.channel.add(AGAIN)
        self.report(watch, start, argv)

    def start(self, child: Child, start: str, argv: list[str], env: dict[str, str], limits: dict[str, int]) -> None:
        most = resource.getrlimit(resource.RLIMIT_STACK)[1]
        # Far above the memory limit, so that a huge local array is stopped for its memory, and does not just crash.
        # Not above the machine's memory, as a new thread asks for a stack of this size.
        wanted = max(limits["memory_kb"], MACHINE_KB // 2) * 1024
        resource.setrlimit(resource.RLIMIT_STACK, (wanted if most < 0 else min(wanted, most), most))
        if start == "exec":
            child.launch(argv, {**self.environment, **env})
        else:
            child.fork(argv[1:], only_compile=start == "check")

    def report(self, watch: Watch, start: str, argv: list[str]) -> None:
        assert watch.status is not None
        crashed_alone = start == "exec" and os.WIFSIGNALED(watch.status) and not watch.stopped_for
        numbers = os.waitstatus_to_exitcode(watch.status), watch.cpu_us, watch.wall_us, watch.peak_kb
        image_kb = usage.image_kb(argv[0]) if crashed_alone else 0
        image_kb *= image_kb > MACHINE_KB  # a smaller one did start, and crashed for a reason of its own
        self.channel.add(RESULT, b"%d %d %d %d %d %s" % (*numbers, image_kb, watch.stopped_for.encode() or b"-"))


def _input_file() -> int:
    """A real file, because programs seek in their input, map it and ask for its size."""
    file = libc.memory_file(b"input")
    os.fchmod(file, 0o444)
    return file


def serve(plain_modules: set[str]) -> None:
    """Returns only in a child that is to run the Python program."""
    if os.getpid() != 1:
        raise RuntimeError("The runner must be process 1, or programs could signal it.")
    lockdown.protect_runner()
    interpreter.look_plain(plain_modules)
    try:
        Runner().serve()
    except IsProgram:
        return
