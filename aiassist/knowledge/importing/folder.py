"""The files of a copy, within limits. Nothing outside it is ever read."""

from pathlib import Path

MAX_FILE_BYTES = 1 << 20
MAX_TOTAL_BYTES = 100 << 20


class CopyError(Exception):
    """Its message says what is wrong, and in which file."""


class NotInCopy(CopyError):
    pass


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self._read_bytes = path.resolve(), 0

    def read(self, name: str) -> str:
        try:
            file = (self.path / name).resolve()
            if not (file.is_relative_to(self.path) and file.is_file()):
                raise NotInCopy(f"{name} is not in the copy.")
            self._read_bytes += (size := file.stat().st_size)
            if size > MAX_FILE_BYTES:
                raise CopyError(f"{name} is larger than {MAX_FILE_BYTES >> 20} MiB.")
            if self._read_bytes > MAX_TOTAL_BYTES:
                raise CopyError(f"The pages and what they include are larger than {MAX_TOTAL_BYTES >> 20} MiB.")
            text = file.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            text = "\0"
        except (OSError, ValueError, RuntimeError) as error:  # the last is a loop of links
            raise CopyError(f"{name} cannot be read: {error}") from error
        if "\0" in text:
            raise CopyError(f"{name} is not UTF-8 text. Save it as UTF-8.")
        return text
