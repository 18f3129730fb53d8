"""Test data and attachments, kept as files named by their content's hash. A stored file never changes.

On a worker that shares no disk with the site, `remote` stands in for the folder. Any call may then raise NotNow.
"""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from django.conf import settings

HASH = re.compile("[0-9a-f]{64}")
LACKING = "The site's store lacks this file"
MOST_DRAFTS = 5000
SYNC_THREADS = 16  # a file system serves the syncs that wait together with one write of its journal


class Remote(Protocol):
    def path(self, name: str) -> Path: ...

    def fetch(self, names: Iterable[str]) -> None: ...

    def push(self, drafts: Mapping[str, str]) -> None: ...


remote: Remote | None = None


def path(content_hash: str) -> Path:
    """In a job, the file stays there until the job ends."""
    if remote:
        return remote.path(content_hash)
    return settings.OJ_DATA_DIR.joinpath("store", content_hash[:2], content_hash)


def size_of(content_hash: str) -> int:
    """In bytes, for showing. 0 for a lost file: its page must open, or nobody could upload it again."""
    try:
        return path(content_hash).stat().st_size
    except FileNotFoundError:
        return 0


def prefetch(hashes: Iterable[str]) -> None:
    """Call before using many files, so that a remote worker asks for them all at once."""
    if remote:
        remote.fetch(hashes)


def fault_of(error: FileNotFoundError) -> str:
    """In words for a teacher, if the file is one of the store's."""
    if not HASH.fullmatch(name := os.path.basename(error.filename or "")):
        return ""
    return f"{error.strerror if remote else LACKING}: {name}. Restore it from a backup, or upload it again."


def put(chunks: Iterable[bytes]) -> str:
    """Store the bytes as they are, and return their hash."""
    with batch() as files:
        return files.put(chunks)


class Batch:
    """A file gets its name only once it is on the disk, so that no power cut leaves a wrong content under a hash."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._drafts: dict[str, str] = {}  # by hash

    def put(self, chunks: Iterable[bytes]) -> str:
        digest, draft = hashlib.sha256(), os.path.join(self._folder, str(len(self._drafts)))
        with open(draft, "wb") as file:
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
        content_hash = digest.hexdigest()
        if content_hash not in self._drafts and (remote or not _renew(content_hash)):
            self._drafts[content_hash] = draft
        if len(self._drafts) >= MOST_DRAFTS:
            self.commit()
        return content_hash

    def commit(self) -> None:
        if not self._drafts:
            return
        if remote:
            remote.push(self._drafts)
            self._drafts.clear()
            return
        targets = {draft: path(content_hash) for content_hash, draft in self._drafts.items()}
        folders = {target.parent for target in targets.values()}
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
        sync(list(targets))
        for draft, target in targets.items():
            os.replace(draft, target)
        if os.name == "posix":  # elsewhere a folder cannot be opened
            sync([*folders, *{folder.parent for folder in folders}], os.O_RDONLY)
        self._drafts.clear()


@contextmanager
def batch() -> Iterator[Batch]:
    """For many files. They are in the store when the block has ended."""
    with tempfile.TemporaryDirectory(dir=settings.OJ_DATA_DIR) as folder:
        yield (files := Batch(folder))
        files.commit()


def _renew(content_hash: str) -> bool:
    """Says whether it is stored whole. A row is about to name it, so `clean_store` must not take it for a stray."""
    try:
        os.utime(stored := path(content_hash))
        return is_intact(stored)
    except (FileNotFoundError, PermissionError):  # a new copy takes the place of another user's
        return False


def is_intact(stored: Path) -> bool:
    with stored.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == stored.name


def sync(paths: list[str] | list[Path], flags: int = os.O_RDWR) -> None:
    def sync_share(first: int) -> None:
        for each in paths[first::SYNC_THREADS]:
            descriptor = os.open(each, flags)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    with ThreadPoolExecutor(SYNC_THREADS) as threads:
        list(threads.map(sync_share, range(min(len(paths), SYNC_THREADS))))
