"""One started sandbox, good for one program."""

import contextlib
import marshal
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from sandbox.steps import Become, Command, Measurement, Preload, SandboxError, Seal, Step, Write
from sandbox.stream import CHUNK_BYTES, Stream

# The stack limit at start decides how much room the stack of a forked Python program has to grow.
ENTRY = ["/bin/sh", "-c", "ulimit -Ss 524288 2>/dev/null; exec python3 /box/main.pyc 3<&0 4>&1 </dev/null >&2"]
ENVIRONMENT = {
    "PATH": "/usr/local/bin:/usr/bin:/bin",
    "HOME": "/tmp",
    "LANG": "C.UTF-8",
    "PYTHONPATH": "/opt/runner",
    "LD_BIND_NOW": "1",  # for the runner alone; or each fork would look the same symbols up again
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONINTMAXSTRDIGITS": "0",
    "PYTHONNOUSERSITE": "1",
    "PYPY_GC_NURSERY": "4MB",  # by default it follows the processor's cache, and can be above a memory limit
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
START_SECONDS = 60
STDERR_END_BYTES = 8192
STDOUT_IN_MEMORY_BYTES = 1 << 20
HEAVY_BYTES = 8 << 20


class Box:
    def __init__(
        self,
        stream: Stream,
        destroy: Callable[[bool], None],
        allow_memory_kb: Callable[[int], None] = lambda _: None,
    ) -> None:
        self._stream, self._destroy, self._allow_memory_kb = stream, destroy, allow_memory_kb
        self._busy, self._closed, self._held_bytes = True, False, 0
        try:
            self._frame(time.monotonic() + START_SECONDS)
        except SandboxError:
            self.close()
            raise
        self._busy = False

    def is_alive(self) -> bool:
        return self._stream.is_idle()

    @property
    def is_heavy(self) -> bool:
        """Whether it may still be running something, or holds large files, and so must not wait to be closed."""
        return self._busy or self._held_bytes > HEAVY_BYTES

    def execute(self, steps: Sequence[Step]) -> Iterator[Measurement]:
        """Yield a measurement for each command. Steps are sent ahead, so to stop early is to be done with the box."""
        commands = [step for step in steps if isinstance(step, Command)]
        self._held_bytes = max(_size(command.stdin) for command in commands)
        self._allow_memory_kb(max(command.limits.memory_kb for command in commands) + self._held_bytes // 1024)
        self._busy = True
        self._stream.send(chunk for step in steps for chunk in _encode(step))
        for command in commands:
            with tempfile.SpooledTemporaryFile(STDOUT_IN_MEMORY_BYTES) as stdout:
                measurement = self._measure(command, stdout)
                self._busy = command is not commands[-1]
                yield measurement

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with contextlib.suppress(OSError):
                self._stream.close()
            self._destroy(self._busy)

    def _measure(self, command: Command, stdout: IO[bytes]) -> Measurement:
        # The runner keeps the limits. This only bounds a runner that hangs, after every try that it may make.
        deadline = time.monotonic() + START_SECONDS + 15 * command.limits.wall_ms / 1000
        stderr = b""
        while True:
            kind, data = self._frame(deadline)
            if kind == b"o":
                stdout.write(data)
            elif kind == b"e":
                stderr += data
                if len(stderr) > 2 * STDERR_END_BYTES:
                    stderr = stderr[:STDERR_END_BYTES] + b"\n[...]\n" + stderr[-STDERR_END_BYTES:]
            elif kind == b"b":
                self._held_bytes += int(data)
            elif kind == b"a":
                stdout.seek(0)
                stdout.truncate()
                stderr = b""
            elif kind == b"r":
                *numbers, stopped_for = data.decode().split()
                exit_code, cpu_us, wall_us, peak_kb, image_kb = map(int, numbers)
                size = stdout.tell()
                stdout.seek(0)
                stopped_for = stopped_for.strip("-")
                return Measurement(exit_code, cpu_us, wall_us, peak_kb, image_kb, stopped_for, stdout, size, stderr)

    def _frame(self, deadline: float) -> tuple[bytes, bytes]:
        header = self._stream.read(5, deadline)
        if (size := int.from_bytes(header[1:], "big")) > CHUNK_BYTES:
            raise SandboxError("The sandbox sent something that is not a frame.")
        return header[:1], self._stream.read(size, deadline)


def _size(stdin: Path | bytes) -> int:
    return len(stdin) if isinstance(stdin, bytes) else stdin.stat().st_size


def _encode(step: Step) -> Iterator[bytes]:
    match step:
        case Write(name, content):
            yield _request("write", name, content)
        case Become(program, env):
            yield _request("become", program, dict(env))
        case Preload(modules):
            yield _request("preload", modules)
        case Seal():
            yield _request("seal")
        case Command(argv, limits, stdin, env, start):
            request = _request("run", str(start), argv, dict(env), vars(limits), _size(stdin))
            if isinstance(stdin, bytes):
                yield request + stdin
                return
            with stdin.open("rb", buffering=0) as file:
                yield request + file.read(CHUNK_BYTES)
                yield from iter(lambda: file.read(CHUNK_BYTES), b"")


def _request(*fields: Any) -> bytes:
    data = marshal.dumps(fields, 2)  # a version that every CPython and PyPy reads, with no module to import
    return len(data).to_bytes(4, "big") + data
