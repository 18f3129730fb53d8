"""The files of the data folder: into an archive, and out of one."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from ojsite.backup.archive import CHUNK_BYTES, BackupError, Damaged, Member, Writer
from problems import store

KEY = "secret_key"
# No other name is ever written to disk.
NAMES = re.compile(
    KEY + r"|store/[0-9a-f]{64}|uploads/[0-9a-f]{32}/\d{1,9}|prompts/(\w[\w-]{0,29}/)?\w[\w.-]{0,49}\.txt", re.ASCII
)
SPARE_BYTES = 16 << 20


def chunks_of(path: Path, size: int) -> Iterator[bytes]:
    with path.open("rb") as file:
        for start in range(0, size, CHUNK_BYTES):
            yield file.read(min(CHUNK_BYTES, size - start))


def sync(path: Path) -> None:
    if os.name == "posix" or path.is_file():  # elsewhere a folder cannot be opened
        descriptor = os.open(path, os.O_RDWR if path.is_file() else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def pin_uploads(folder: Path) -> None:
    """An import that ends during the backup removes its upload, which the snapshot still waits for."""
    for path in settings.OJ_DATA_DIR.glob("uploads/*/*"):
        (link := folder / path.relative_to(settings.OJ_DATA_DIR)).parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError, FileNotFoundError):
            os.link(path, link)


def site_files(pinned: Path) -> Iterator[tuple[str, Path]]:
    """A file is stored before a row names it, so the store holds all that an earlier snapshot names."""
    for name, path in _candidates(pinned):
        if NAMES.fullmatch(name) and path.is_file():
            yield name, path


def _candidates(pinned: Path) -> Iterator[tuple[str, Path]]:
    yield from _prompts_in(settings.OJ_PROMPT_DIR).items()
    yield from ((path.relative_to(pinned).as_posix(), path) for path in pinned.glob("uploads/*/*"))
    for folder in settings.OJ_DATA_DIR.glob("store/??"):
        yield from ((f"store/{path.name}", path) for path in folder.iterdir())  # `glob` would hide a read error


def add_file(writer: Writer, name: str, path: Path) -> None:
    size = path.stat().st_size
    writer.add_chunks(name, size, chunks_of(path, size))


def receive(member: Member, scratch: Path | None) -> None:
    """Check a file and, given a folder, keep it there."""
    if not NAMES.fullmatch(member.name):
        raise Damaged(f"it holds {member.name!r}, which is no part of a site")
    if member.name == KEY:
        key = member.read()
        if not key or key.decode(errors="ignore").encode() != key:
            raise Damaged("its secret key is empty, or is no text")
        member = Member(KEY, len(key), iter([key]))
    if scratch:
        if member.size + SPARE_BYTES > shutil.disk_usage(scratch).free:
            raise BackupError(f"The disk has no room for {member.name}, which has {member.size:,} bytes.")
        (scratch / member.name).parent.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256()
    with open(scratch / member.name if scratch else os.devnull, "wb") as file:
        for chunk in member.chunks:
            digest.update(chunk)
            file.write(chunk)
    if member.name.startswith("store/") and member.name != f"store/{digest.hexdigest()}":
        raise Damaged(f"{member.name} does not have that hash")


def _prompts_in(folder: Path) -> dict[str, Path]:
    paths = [*folder.glob("*.txt"), *folder.glob("*/*.txt")]
    named = {f"prompts/{path.relative_to(folder).as_posix()}": path for path in paths}
    return {name: path for name, path in named.items() if NAMES.fullmatch(name) and path.is_file()}


def has_other_prompts(scratch: Path) -> bool:
    return any(
        not (scratch / name).exists() or (scratch / name).read_bytes() != path.read_bytes()
        for name, path in _prompts_in(settings.OJ_DATA_DIR / "prompts").items()
    )


def add_to_site(scratch: Path) -> None:
    """Files that mean nothing until a row names them. Those that are there stay: another database may name them."""
    with store.batch() as batch:
        for path in scratch.glob("store/*"):
            batch.put(chunks_of(path, path.stat().st_size))
            path.unlink()
    _move(scratch, "uploads/*/*")


def replace_key_and_prompts(scratch: Path) -> None:
    (scratch / KEY).chmod(0o600)
    _move(scratch, KEY)
    for name, path in _prompts_in(settings.OJ_DATA_DIR / "prompts").items():
        if not (scratch / name).exists():
            path.unlink()
    _move(scratch, "prompts/**/*.txt")


def _move(scratch: Path, pattern: str) -> None:
    for path in scratch.glob(pattern):
        (target := settings.OJ_DATA_DIR / path.relative_to(scratch)).parent.mkdir(parents=True, exist_ok=True)
        sync(path)
        shutil.move(path, target)
        sync(target.parent)
