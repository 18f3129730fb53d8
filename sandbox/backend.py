"""What the Docker and the local back end have in common."""

import hashlib
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Protocol

from sandbox.box import Box

HERE = Path(__file__).parent

Progress = Callable[[str], object]


class Backend(Protocol):
    """Each method raises SandboxError, with the cause and the cure."""

    name: str
    toolchains: str  # once prepared: changes with anything that could change what a compiler makes

    def check(self) -> None:
        """Whether this machine has the back end at all. Quick."""

    def prepare(self, progress: Progress) -> None:
        """Build what is missing. The first time, this takes minutes."""

    def start(self) -> Box: ...

    def remove_unstarted(self) -> None:
        """Remove what this owner's `start` left half made when the engine went away. None may be under way."""

    def remove_orphans(self, living_owners: Collection[str]) -> None: ...


def files_of(folder: str) -> list[Path]:
    return sorted(path for path in (HERE / folder).rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def fingerprint(files: Iterable[Path], *more: str) -> str:
    parts = [*(f"{path.name} {path.read_text()}" for path in files), *more]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
