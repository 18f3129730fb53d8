"""What stands behind `problems.store` on a worker with OJ_STORE_URL."""

import contextlib
import errno
import hashlib
import shutil
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from django.conf import settings

from judge.remote import frames
from judge.remote.cache import BLOCK_BYTES, Cache
from judge.remote.fitness import Unfit
from judge.remote.site import Site
from problems import store

PUSH_BYTES = 32 << 20  # in one request, unless one file is larger


class SiteFiles:
    def __init__(self, role: str) -> None:
        self.site = Site()
        self._role = role
        self._cache: Cache | None = None
        self._changed = threading.Condition()
        self._coming: set[str] = set()  # some thread is fetching these

    @property
    def cache(self) -> Cache:
        with self._changed, _on_own_disk():
            if not self._cache:
                self._cache = Cache(settings.OJ_DATA_DIR / "cache", self._role, settings.OJ_CACHE_MB << 20)
            return self._cache

    def path(self, name: str) -> Path:
        self.fetch([name])
        return self.cache.path(name)

    def fetch(self, names: Iterable[str]) -> None:
        wanted, cache = list(dict.fromkeys(names)), self.cache
        while wanted:
            with self._changed:
                wanted = cache.use(wanted)
                if not (own := [name for name in wanted if name not in self._coming][: frames.MOST_NAMES]):
                    if wanted:
                        self._changed.wait()
                    continue
                self._coming.update(own)
            try:
                self._download(own)
            finally:
                with self._changed:
                    self._coming.difference_update(own)
                    self._changed.notify_all()

    def push(self, drafts: Mapping[str, str]) -> None:
        """Even what is cached is sent, as the site may have cleaned it away since."""
        for share in _shares(drafts):
            self.site.push(share)
        self.cache.use(drafts)
        with _on_own_disk():
            # The cache may be on another file system.
            self._keep({name: Path(shutil.move(draft, self.cache.new_draft())) for name, draft in drafts.items()})
            self.cache.make_room(0)

    def _download(self, names: Sequence[str]) -> None:
        faults = dict.fromkeys(names, store.LACKING)
        drafts: dict[str, Path] = {}
        try:
            with _on_own_disk(), self.site.fetching(filter(frames.NAME.fullmatch, names)) as arriving:
                coming_bytes = 0
                for frame in arriving:
                    if frame.name not in faults or frame.name in drafts:
                        raise frames.Garbled
                    coming_bytes += max(frame.size_bytes, BLOCK_BYTES)
                    self.cache.make_room(coming_bytes)
                    drafts[frame.name] = self.cache.new_draft()
                    if _save(frame, drafts[frame.name]):
                        del faults[frame.name]
                    else:
                        faults[frame.name] = "The site's copy of this file does not match its hash"
                self._keep({name: draft for name, draft in drafts.items() if name not in faults})
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
        for name, fault in faults.items():
            raise FileNotFoundError(errno.ENOENT, fault, name)

    def _keep(self, drafts: Mapping[str, Path]) -> None:
        store.sync(list(drafts.values()))  # or a power cut could leave half a test under its hash
        for name, draft in drafts.items():
            self.cache.add(name, draft)


def _save(frame: frames.Frame, draft: Path) -> bool:
    """Says whether the content is the right one."""
    digest = hashlib.sha256()
    with draft.open("wb") as file:
        for chunk in frame.chunks:
            digest.update(chunk)
            file.write(chunk)
    return digest.hexdigest() == (frame.name if store.HASH.fullmatch(frame.name) else frame.content_hash)


def _shares(drafts: Mapping[str, str]) -> Iterator[list[tuple[str, Path]]]:
    share: list[tuple[str, Path]] = []
    share_bytes = 0
    for content_hash, draft in drafts.items():
        size_bytes = Path(draft).stat().st_size
        if share and share_bytes + size_bytes > PUSH_BYTES:
            yield share
            share, share_bytes = [], 0
        share.append((content_hash, Path(draft)))
        share_bytes += size_bytes
    yield share


@contextlib.contextmanager
def _on_own_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unfit(f"This worker cannot write to its cache ({error.strerror}). Check its disk.") from error
