"""A worker's copies of the site's files. Past its limit, the least recently used go, but none that a job uses.

Only files that end in SUFFIX are ever deleted. No file of a store does, so no setting or link can make this evict one.
"""

import contextlib
import fcntl
import itertools
import os
import threading
import uuid
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path

SUFFIX = ".cached"
DRAFT_SUFFIX = f".part{SUFFIX}"
BLOCK_BYTES = 4096  # what even the smallest file takes

_used_by_this_job: ContextVar[set[str] | None] = ContextVar("used_by_this_job", default=None)


class Cache:
    def __init__(self, root: Path, role: str, limit_bytes: int) -> None:
        self._limit_bytes = limit_bytes
        self._lock = threading.Lock()
        self._jobs: dict[object, set[str]] = {}  # the names that each uses
        self.folder = self._claim_folder(root, role)
        for draft in self.folder.glob(f"*{DRAFT_SUFFIX}"):
            draft.unlink()
        found = [(path.name.removesuffix(SUFFIX), path.stat()) for path in self.folder.glob(f"*{SUFFIX}")]
        found.sort(key=lambda entry: entry[1].st_mtime_ns)
        self._sizes = OrderedDict((name, max(stat.st_size, BLOCK_BYTES)) for name, stat in found)  # the oldest first
        self._total_bytes = sum(self._sizes.values())
        self._trim(0)

    def path(self, name: str) -> Path:
        return self.folder / f"{name}{SUFFIX}"

    def new_draft(self) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / f"{uuid.uuid4().hex}{DRAFT_SUFFIX}"

    @contextlib.contextmanager
    def job(self) -> Iterator[None]:
        """What is used within this block stays until it ends, even if that takes the cache past its limit."""
        used: set[str] = set()
        token = _used_by_this_job.set(used)
        with self._lock:
            self._jobs[id(used)] = used
        try:
            yield
        finally:
            _used_by_this_job.reset(token)
            with self._lock:
                del self._jobs[id(used)]
                self._trim(0)

    def use(self, names: Iterable[str]) -> list[str]:
        """Keep these for the job, and return those that are not here yet."""
        absent = []
        with self._lock:
            # A thread that a job has started cannot be told from those of other jobs.
            holders = list(self._jobs.values()) if (own := _used_by_this_job.get()) is None else [own]
            for name in names:
                if name in self._sizes and own is not None and name in own:
                    continue
                for holder in holders:
                    holder.add(name)
                try:
                    self._sizes.move_to_end(name)
                    os.utime(f"{self.folder}/{name}{SUFFIX}")  # so that the order outlasts a restart
                except (KeyError, FileNotFoundError):
                    self._total_bytes -= self._sizes.pop(name, 0)
                    absent.append(name)
        return absent

    def make_room(self, coming_bytes: int) -> None:
        with self._lock:
            if self._jobs:  # a command has no job that would keep its files
                self._trim(coming_bytes)

    def add(self, name: str, draft: Path) -> None:
        """The draft must be whole, and on the disk."""
        size_bytes = max(draft.stat().st_size, BLOCK_BYTES)
        with self._lock:
            os.replace(draft, self.path(name))
            self._total_bytes += size_bytes - self._sizes.pop(name, 0)
            self._sizes[name] = size_bytes

    def _trim(self, coming_bytes: int) -> None:
        excess, victims = self._total_bytes + coming_bytes - self._limit_bytes, []
        for name, size_bytes in self._sizes.items():
            if excess <= 0:
                break
            if not any(name in used for used in self._jobs.values()):
                victims.append(name)
                excess -= size_bytes
        for name in victims:
            self.path(name).unlink(missing_ok=True)
            self._total_bytes -= self._sizes.pop(name)

    def _claim_folder(self, root: Path, role: str) -> Path:
        """Each process has its own, as it cannot know what the jobs of another use."""
        root.mkdir(exist_ok=True)
        numbers = itertools.count(1)
        while True:
            (folder := root / f"{role}-{next(numbers)}").mkdir(exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)  # it stays open, and so locked, until the process ends
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return folder
            except BlockingIOError:
                os.close(descriptor)
