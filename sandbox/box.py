"""One started sandbox, good for one program."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence

from sandbox.reading import Reading
from sandbox.requests import encode, input_bytes
from sandbox.steps import Command, Measurement, SandboxError, Seal, Step, Write
from sandbox.stream import Stream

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
            stream.frame(time.monotonic() + START_SECONDS)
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
        commands = self._send(steps)
        for command in commands:
            deadline = time.monotonic() + patience_seconds(command)
            with contextlib.closing(Reading()) as reading:
                while not (measurement := reading.take(*self._stream.frame(deadline))):
                    pass
                self._held_bytes += reading.built_bytes
                self._busy = command is not commands[-1]
                yield measurement

    def prepare(self, steps: Sequence[Write | Seal]) -> None:
        """Steps that give no measurement. They are sent with the next command."""
        self._stream.send(chunk for step in steps for chunk in encode(step))

    @contextlib.contextmanager
    def talking(self, command: Command) -> Iterator[Stream]:
        """Start a command whose input is still to come. See `conversation`, which must follow it to its end."""
        self._send([command], talks=True)
        yield self._stream
        self._busy = False

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with contextlib.suppress(OSError):
                self._stream.close()
            self._destroy(self._busy)

    def _send(self, steps: Sequence[Step], talks: bool = False) -> list[Command]:
        commands = [step for step in steps if isinstance(step, Command)]
        self._held_bytes = max(map(input_bytes, commands))
        self._allow_memory_kb(max(command.limits.memory_kb for command in commands) + self._held_bytes // 1024)
        self._busy = True
        self._stream.send(chunk for step in steps for chunk in encode(step, talks))
        return commands


def patience_seconds(command: Command) -> float:
    """The runner keeps the limits. This only bounds a runner that hangs, after every try that it may make."""
    return START_SECONDS + 15 * command.limits.wall_ms / 1000
