"""Run a command that is given files, leaves files, or talks. It gets one try. Loaded when first needed."""

from __future__ import annotations

import os
import stat

from . import libc, lockdown
from .channel import FILE, FILE_DATA, Channel
from .line import Line
from .serve import Runner
from .starting import Child, IsProgram
from .talk import Talk
from .watch import Watch

FIRST_FILE = 3


def run(
    runner: Runner,
    start: str,
    argv: list[str],
    env: dict[str, str],
    limits: dict[str, int],
    input_bytes: int,
    files: list[tuple[str, int]],
    results: list[str],
    talks: bool,
) -> None:
    channel, more_inputs = runner.channel, runner.more_inputs[: len(files)]
    channel.receive_into(runner.input, input_bytes)
    for index, (name, size) in enumerate(files):
        # They may be larger than the scratch space, which so holds only links to descriptors that the program inherits.
        channel.receive_into(more_inputs[index], size)
        os.symlink(f"/proc/self/fd/{FIRST_FILE + index}", _place(name))
    paths = {name: _place(name) for name in results}

    line = Line(backlog=runner.input) if talks else None
    child = Child(line.far_end if line else runner.input, *more_inputs)
    try:
        runner.start(child, start, argv, env, limits)
    except IsProgram:
        libc.prctl(libc.PR_SET_DUMPABLE, 1)  # as after an exec; or the runner could not see what it waits for
        raise
    usual = channel, runner.child_ended, child, limits
    watch = Talk(*usual, line) if line else Watch(*usual)
    watch.follow()
    child.close()

    for name, path in paths.items():
        _send_back(channel, name, path)
    runner.report(watch, start, argv)
    channel.flush()
    if line:
        line.close()
    lockdown.wipe_scratch()
    for file in (runner.input, *more_inputs):
        os.ftruncate(file, 0)


def _place(name: str) -> str:
    path = f"{lockdown.SCRATCH}/{name}"
    os.makedirs(os.path.dirname(path), exist_ok=True)
    return path


def _send_back(channel: Channel, name: str, path: str) -> None:
    """No process is left to change it. Through a link, the runner would read what the program itself may not."""
    try:
        status = os.lstat(path)
        if os.path.realpath(path) != path or not stat.S_ISREG(status.st_mode):
            return
        scratch = os.statvfs(lockdown.SCRATCH)
        if status.st_size > scratch.f_blocks * scratch.f_frsize:  # it is all holes, and may be endless
            return
        file = os.open(path, os.O_RDONLY)
    except OSError:
        return
    channel.add(FILE, name.encode())
    while channel.add_from(FILE_DATA, file):
        pass
    os.close(file)
