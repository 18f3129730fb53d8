"""Put together what the runner says about one command."""

import tempfile
from typing import IO

from sandbox.steps import Measurement

STDERR_END_BYTES = 8192
CUT = "\n[...]\n"  # stands between the two ends
IN_MEMORY_BYTES = 1 << 20


class Reading:
    """Closing it closes the measurement's files."""

    def __init__(self) -> None:
        self.built_bytes = 0
        self._stdout = self._last_file = _spool()
        self._stderr = b""
        self._results: dict[str, IO[bytes]] = {}

    def take(self, kind: bytes, data: bytes) -> Measurement | None:
        """The last frame gives the measurement."""
        if kind == b"o":
            self._stdout.write(data)
        elif kind == b"r":
            return self._measurement(*data.decode().split())
        elif kind == b"e":
            self._stderr += data
            if len(self._stderr) > 2 * STDERR_END_BYTES:
                self._stderr = self._stderr[:STDERR_END_BYTES] + CUT.encode() + self._stderr[-STDERR_END_BYTES:]
        elif kind == b"b":
            self.built_bytes += int(data)
        elif kind == b"a":
            self._stdout.seek(0)
            self._stdout.truncate()
            self._stderr = b""
        elif kind == b"f":
            self._results[data.decode()] = self._last_file = _spool()
        elif kind == b"d":
            self._last_file.write(data)
        return None

    def close(self) -> None:
        for file in (self._stdout, *self._results.values()):
            file.close()

    def _measurement(self, *fields: str) -> Measurement:
        exit_code, cpu_us, wall_us, peak_kb, image_kb = map(int, fields[:-1])
        stdout, size, stopped_for = self._stdout, self._stdout.tell(), fields[-1].strip("-")
        for file in (stdout, *self._results.values()):
            file.seek(0)
        return Measurement(
            exit_code, cpu_us, wall_us, peak_kb, image_kb, stopped_for, stdout, size, self._stderr, self._results
        )


def _spool() -> IO[bytes]:
    return tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES)
