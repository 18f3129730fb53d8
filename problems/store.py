"""Test data and attachments, kept as files named by their content's hash. A stored file never changes."""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

MOST_DRAFTS = 5000
SYNC_THREADS = 16  # a file system serves the syncs that wait together with one write of its journal


def path(content_hash: str) -> Path:
    return settings.OJ_DATA_DIR.joinpath("store", content_hash[:2], content_hash)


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
        if content_hash not in self._drafts and not path(content_hash).exists():
            self._drafts[content_hash] = draft
        if len(self._drafts) >= MOST_DRAFTS:
            self.commit()
        return content_hash

    def commit(self) -> None:
        if not self._drafts:
            return
        targets = {draft: path(content_hash) for content_hash, draft in self._drafts.items()}
        folders = {target.parent for target in targets.values()}
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
        _sync(list(targets), os.O_RDWR)
        for draft, target in targets.items():
            os.replace(draft, target)
        if os.name == "posix":  # elsewhere a folder cannot be opened
            _sync([*folders, *{folder.parent for folder in folders}], os.O_RDONLY)
        self._drafts.clear()


@contextmanager
def batch() -> Iterator[Batch]:
    """For many files. They are in the store when the block has ended."""
    with tempfile.TemporaryDirectory(dir=settings.OJ_DATA_DIR) as folder:
        yield (files := Batch(folder))
        files.commit()


def _sync(paths: list[str] | list[Path], flags: int) -> None:
    def sync_share(first: int) -> None:
        for each in paths[first::SYNC_THREADS]:
            descriptor = os.open(each, flags)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    with ThreadPoolExecutor(SYNC_THREADS) as threads:
        list(threads.map(sync_share, range(min(len(paths), SYNC_THREADS))))
