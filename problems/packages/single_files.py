"""Open a file that may hold many problems, compressed with gzip or not."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from typing import IO, cast

from problems.packages.text import chunks, normalised
from problems.packages.tree import MAX_BYTES, File, PackageError

START_BYTES = 64 << 10
MAX_GZIP_BYTES = 1 << 30
GZIP_MAGIC = b"\x1f\x8b"


def start_of(file: File) -> bytes:
    """What a format is recognised by, as UTF-8."""
    with _gunzipped(file) if _is_gzip(file) else file.open() as stream:
        return b"".join(normalised(BytesIO(stream.read(START_BYTES))))


def unpacked(file: File) -> File:
    if file.size_bytes > MAX_BYTES:
        raise PackageError(f"{file.path}: is larger than {MAX_BYTES >> 30} GiB.")
    if not _is_gzip(file):
        return file
    size_bytes = 0  # the size that gzip states is not to be trusted
    with _gunzipped(file) as stream:
        for chunk in chunks(stream):
            if (size_bytes := size_bytes + len(chunk)) > MAX_GZIP_BYTES:
                raise PackageError(f"{file.path}: unpacks to more than {MAX_GZIP_BYTES >> 30} GiB.")
    return File(file.path, size_bytes, partial(_gunzipped, file))


def _is_gzip(file: File) -> bool:
    with file.open() as stream:
        return stream.read(len(GZIP_MAGIC)) == GZIP_MAGIC


@contextmanager
def _gunzipped(file: File) -> Iterator[IO[bytes]]:
    with file.open() as packed, gzip.GzipFile(fileobj=packed) as stream:
        yield cast(IO[bytes], stream)
