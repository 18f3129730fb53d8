"""What the operator sees of a backup or a restore. It all goes to standard error, as the archive may be the output."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.core.management.base import CommandError
from django.db import Error
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from ojsite.backup.archive import BackupError
from ojsite.backup.manifest import Manifest

MOST_NOTES = 20


@dataclass
class Result:
    manifest: Manifest
    files: int = 0
    note_count: int = 0
    _notes: list[str] = field(default_factory=list)

    def note(self, line: str) -> None:
        self.note_count += 1
        if self.note_count <= MOST_NOTES:
            self._notes.append(line)

    @property
    def notes(self) -> str:
        more = [f"There are {self.note_count - MOST_NOTES:,} more."] if self.note_count > MOST_NOTES else []
        return "".join(f"\n  {line}" for line in self._notes + more)

    @property
    def contents(self) -> str:
        return (
            f"{self.manifest.rows:,} rows and {self.files:,} files, as of {self.manifest.made_at:%Y-%m-%d %H:%M:%S %Z}"
        )


class Watcher:
    def __init__(self) -> None:
        console = Console(stderr=True)
        columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        self.progress = Progress(
            *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
        )
        self._rows, self._files = (self.progress.add_task(name, total=None) for name in ("Rows", "Files"))

    def expect_rows(self, count: int) -> None:
        self.progress.update(self._rows, total=count)

    def did_rows(self, count: int) -> None:
        self.progress.advance(self._rows, count)

    def did_file(self) -> None:
        self.progress.advance(self._files)


@contextmanager
def watched() -> Iterator[Watcher]:
    """Shows progress, and turns a failure into a message."""
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))  # the default skips the clean-up
    try:
        with (watcher := Watcher()).progress:
            yield watcher
    except (BackupError, OSError) as error:
        raise CommandError(error) from error
    except Error as error:
        raise CommandError(f"The database reports: {error}") from error
    except KeyboardInterrupt:
        raise CommandError("Stopped.") from None
    finally:
        signal.signal(signal.SIGTERM, before)
