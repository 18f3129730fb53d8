"""A package's files, whether they lie in a folder or in a zip. Readers have no other way to reach a file."""

import posixpath
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import IO
from zipfile import BadZipFile

from problems.packages.text import normalised, storable

MAX_ENTRIES = 50_000
MAX_BYTES = 4 << 30
MAX_DEPTH = 20
MAX_LINK_HOPS = 8
READ_ERRORS = (OSError, EOFError, BadZipFile, NotImplementedError, UnicodeDecodeError, zlib.error)


class PackageError(Exception):
    """Each argument is one message, which starts with the name of the file that it is about."""


@dataclass(frozen=True, eq=False)
class File:
    path: str
    size_bytes: int
    opener: Callable[[], AbstractContextManager[IO[bytes]]]

    @classmethod
    def of(cls, path: str, content: bytes) -> "File":
        return cls(path, len(content), partial(BytesIO, content))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except READ_ERRORS as error:
            raise PackageError(f"{self.path}: cannot be read ({error}).") from error

    def text(self, limit_bytes: int) -> str:
        return storable(self.content(limit_bytes))

    def content(self, limit_bytes: int) -> bytes:
        if self.size_bytes > limit_bytes:
            raise PackageError(f"{self.path}: is larger than {limit_bytes >> 10} KiB.")
        with self.open() as stream:
            return b"".join(normalised(stream))


@dataclass(frozen=True)
class Link:
    target: str


class Tree:
    """Links are followed in the listing, never on disk, so none can lead out of the package."""

    def __init__(self, entries: Mapping[str, File | Link]) -> None:
        self.files: dict[str, File] = {}
        self.broken_links: list[str] = []
        self._entries = entries
        self._paths = sorted(entries)
        self._count = 0
        for path in self._paths:
            self._add(path, path)
        if sum(file.size_bytes for file in self.files.values()) > MAX_BYTES:
            raise PackageError(f"The package holds more than {MAX_BYTES >> 30} GiB.")
        self._by_lower_case = {path.lower(): file for path, file in self.files.items()}

    def get(self, path: str) -> File | None:
        """Letter case is ignored, as it is on the machines where many packages are made."""
        path = posixpath.normpath(path)
        return self.files.get(path) or self._by_lower_case.get(path.lower())

    def under(self, folder: str) -> dict[str, File]:
        """The files at any depth below a folder, by their paths within it. Hidden ones are left out."""
        inside = (path for path in sorted(self.files) if path.lower().startswith(folder + "/") and "/." not in path)
        return {path[len(folder) + 1 :]: self.files[path] for path in inside}

    def _add(self, path: str, source: str) -> None:
        self._count += 1
        if self._count > MAX_ENTRIES:
            raise PackageError(f"The package holds more than {MAX_ENTRIES:,} files.")
        if path.count("/") > MAX_DEPTH:
            raise PackageError(f"{path[:200]}: lies more than {MAX_DEPTH} folders deep, or in a loop of links.")
        real = self._resolve(source) if isinstance(self._entries[source], Link) else source
        if real and isinstance(entry := self._entries.get(real), File):
            self.files[path] = File(path, entry.size_bytes, entry.opener)
        elif real and (inside := paths_below(self._paths, real)):
            for child in inside:
                self._add(path + child[len(real) :], child)
        else:
            self.broken_links.append(path)

    def _resolve(self, path: str) -> str | None:
        done: list[str] = []
        ahead = path.split("/")[::-1]
        hops = 0
        while ahead:
            part = ahead.pop()
            if part == "..":
                if not done:
                    return None
                done.pop()
            elif isinstance(link := self._entries.get("/".join([*done, part])), Link):
                hops += 1
                if hops > MAX_LINK_HOPS or link.target.startswith("/") or link.target.count("/") > 2 * MAX_DEPTH:
                    return None
                ahead += link.target.split("/")[::-1]
            elif part not in ("", "."):
                done.append(part)
                if len(done) > MAX_DEPTH + 1:
                    return None
        return "/".join(done)


def paths_below(sorted_paths: list[str], folder: str) -> list[str]:
    # "0" is the character after "/".
    return sorted_paths[bisect_left(sorted_paths, folder + "/") : bisect_left(sorted_paths, folder + "0")]
