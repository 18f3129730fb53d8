"""Split an FPS file into its items. Tests go to a temporary file, so memory does not grow with them."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from html import escape
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from problems.packages.slices import open_slice
from problems.packages.tree import MAX_ENTRIES, File, PackageError
from problems.packages.xml_file import parse_in_steps

MAX_ITEM_CHARS = 32 << 20  # apart from its tests
MAX_XML_DEPTH = 100
TESTS = ("test_input", "test_output")


@dataclass(frozen=True)
class Part:
    tag: str
    attributes: dict[str, str]
    text: str = ""
    file: File | None = None  # for a test, in place of its text


@dataclass
class Item:
    spool: Path  # its tests, one after another: thousands of small files would take longer to delete than to import
    parts: list[Part] = field(default_factory=list)
    chars: int = 0

    @property
    def is_too_large(self) -> bool:
        return self.chars > MAX_ITEM_CHARS or len(self.parts) > MAX_ENTRIES

    def all(self, *tags: str) -> list[Part]:
        return [part for part in self.parts if part.tag in tags]

    def filled(self, *tags: str) -> list[Part]:
        return [part for part in self.all(*tags) if part.text.strip()]

    def text(self, tag: str) -> str:
        return "\n".join(part.text for part in self.filled(tag)).strip()


def items_in(file: File) -> Iterator[Item]:
    """An item's tests last until the next item is asked for."""
    with TemporaryDirectory(prefix="fps-") as folder:
        splitter = _Splitter(file, Path(folder))
        try:
            for _ in parse_in_steps(file, splitter):
                while splitter.finished:
                    yield (item := splitter.finished.popleft())
                    item.spool.unlink(missing_ok=True)
        finally:
            splitter.close()


class _Splitter:
    def __init__(self, file: File, folder: Path) -> None:
        self.finished: deque[Item] = deque()
        self._file, self._folder = file, folder
        self._count = self._depth = self._part_depth = 0
        self._item: Item | None = None
        self._attributes: dict[str, str] = {}
        self._text = StringIO()
        self._spool: IO[bytes] | None = None
        self._test_start: int | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = _local(tag)
        self._depth += 1
        if self._depth > MAX_XML_DEPTH:
            raise PackageError(f"{self._file.path}: is nested more than {MAX_XML_DEPTH} levels deep.")
        if self._depth == 2 and tag == "item":
            self._count += 1
            self._item = Item(self._folder / str(self._count))
        elif self._part_depth:  # HTML that was written without CDATA
            self.data(f"<{tag}" + "".join(f' {name}="{escape(value)}"' for name, value in attributes.items()) + ">")
        elif self._item and tag != "img" and not self._item.is_too_large:
            self._item.chars += len(tag) + sum(map(len, (*attributes, *attributes.values())))
            self._part_depth, self._attributes, self._text = self._depth, attributes, StringIO()
            if tag in TESTS:
                self._spool = self._spool or self._item.spool.open("wb")
                self._test_start = self._spool.tell()

    def data(self, text: str) -> None:
        if self._spool and self._test_start is not None:
            self._spool.write(text.encode())
        elif self._item and self._part_depth and not self._item.is_too_large:
            self._item.chars += self._text.write(text)

    def end(self, tag: str) -> None:
        tag = _local(tag)
        if self._item and self._depth == self._part_depth:
            self._item.parts.append(self._part(self._item, tag))
            self._part_depth, self._test_start = 0, None
        elif self._part_depth and tag != "br":
            self.data(f"</{tag}>")
        elif self._item and self._depth == 2:
            self.close()
            self.finished.append(self._item)
            self._item = None
        self._depth -= 1

    def close(self) -> None:
        if self._spool:
            self._spool.close()
        self._spool = None

    def _part(self, item: Item, tag: str) -> Part:
        if not self._spool or self._test_start is None:
            return Part(tag, self._attributes, self._text.getvalue())
        size = self._spool.tell() - self._test_start
        return Part(
            tag, self._attributes, file=File(tag, size, partial(open_slice, item.spool, self._test_start, size))
        )


def _local(tag: str) -> str:
    return tag.rpartition("}")[2].lower()
