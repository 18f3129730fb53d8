"""What can be asked of a sandbox, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import IO

BUILD_FOLDER = "/box"
BUILD_MB = 256
SCRATCH_MB = 64
PROCESSES = 128  # threads count too
SCRATCH_FOLDER = "/tmp"

Data = Path | bytes | IO[bytes]  # a file is sent from its start, a piece at a time


class SandboxError(Exception):
    """The sandbox itself failed. This says nothing about the program."""


@dataclass(frozen=True)
class Limits:
    cpu_ms: int
    wall_ms: int
    memory_kb: int  # resident, for all processes together; the stack may take all of it
    output_bytes: int
    close_call_ms: int = 0  # a run that ends at most this far over its CPU time is tried again
    threads: int = 0  # of all processes together, looked at as often as memory is; 0 leaves only PROCESSES


class Start(StrEnum):
    EXEC = "exec"
    FORK = "fork"  # run main.py in a fork of the sandbox's own interpreter
    CHECK = "check"  # only compile main.py there


@dataclass(frozen=True)
class Write:
    """Put a file into the build folder, or into a folder below it."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Become:
    """Make this Python implementation the one that is forked, in the way that the checked program needs."""

    program: str
    env: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Preload:
    """Import modules once, so that forks have them."""

    modules: tuple[str, ...]


@dataclass(frozen=True)
class Seal:
    """End the build. Commands before this run in the build folder; those after it, in empty scratch space."""

    most_files: int = 0  # that a later command may be given


@dataclass(frozen=True)
class Command:
    argv: tuple[str, ...]
    limits: Limits
    stdin: Data = b""
    env: Mapping[str, str] = field(default_factory=dict)
    start: Start = Start.EXEC
    # Both by their paths in the scratch space. The first are read-only, and take up none of it.
    files: Mapping[str, Data] = field(default_factory=dict)
    results: tuple[str, ...] = ()  # files to bring back. Their folders are made


Step = Write | Become | Preload | Seal | Command


@dataclass(frozen=True)
class Measurement:
    exit_code: int  # minus the signal's number, where one ended it
    cpu_us: int
    wall_us: int
    peak_kb: int
    image_kb: int  # what the executable declares, if it crashed because the machine has less
    stopped_for: str  # "cpu", "wall", "memory", "output", "files", "threads", "request", or empty
    stdout: IO[bytes]  # open until the next measurement is asked for
    output_bytes: int
    stderr: bytes  # its start and its end
    results: Mapping[str, IO[bytes]] = field(default_factory=dict)  # those that were written; open as long as `stdout`
