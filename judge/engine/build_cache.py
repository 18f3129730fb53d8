"""What compilers made of the problems' own programs. Any number of workers may share the folder."""

import contextlib
import hashlib
import logging
import os
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

MOST_BYTES = 256 << 20
LARGEST_BYTES = 32 << 20
DIGEST_BYTES = hashlib.sha256().digest_size

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuildCache:
    """An entry starts with its own digest, so a damaged one is only a miss. Those unused for longest go first."""

    folder: Path
    toolchains: str
    most_bytes: int = MOST_BYTES

    def key(self, ingredients: Iterable[bytes]) -> str:
        digests = (hashlib.sha256(part).digest() for part in (self.toolchains.encode(), *ingredients))
        return hashlib.sha256(b"".join(digests)).hexdigest()

    def get(self, key: str) -> bytes | None:
        try:
            with (self.folder / key).open("rb") as entry:
                digest, archive = entry.read(DIGEST_BYTES), entry.read()
            os.utime(self.folder / key)
        except OSError:
            return None
        return archive if hashlib.sha256(archive).digest() == digest else None

    def put(self, key: str, archive: bytes) -> None:
        try:
            self.folder.mkdir(exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as draft:
                draft.write(hashlib.sha256(archive).digest() + archive)
            os.replace(draft.name, self.folder / key)
        except OSError as error:
            log.warning("A compiled program could not be kept, and will be compiled again: %s", error)
        self._trim()

    def _trim(self) -> None:
        """A draft that a crash left behind ages like any entry."""
        entries = []
        for path in self.folder.glob("*"):
            with contextlib.suppress(OSError):  # another worker is trimming too
                entries.append((path.stat(), path))
        total_bytes = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            total_bytes += status.st_size
            if total_bytes > self.most_bytes:
                with contextlib.suppress(OSError):
                    path.unlink()
