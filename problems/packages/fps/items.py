"""Split an FPS file into its items. Tests go to temporary files, so memory does not grow with them."""

import shutil
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from problems.packages.listing import file_at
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
    folder: Path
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
                    shutil.rmtree(item.folder, ignore_errors=True)
        finally:
            splitter.close()


class _Splitter:
    def __init__(self, file: File, folder: Path) -> None:
        self.finished: deque[Item] = deque()
        self._file, self._folder = file, folder
        self._count = self._depth = self._part_depth = 0
        self._item: Item | None = None
        self._attributes: dict[str, str] = {}
        self._text: IO[str] = StringIO()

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
                self._item.folder.mkdir(exist_ok=True)
                self._text = (self._item.folder / str(len(self._item.parts))).open("w", encoding="utf-8", newline="")

    def data(self, text: str) -> None:
        if self._item and self._part_depth and not self._item.is_too_large:
            self._text.write(text)
            self._item.chars += len(text) if isinstance(self._text, StringIO) else 0

    def end(self, tag: str) -> None:
        tag = _local(tag)
        if self._item and self._depth == self._part_depth:
            self._item.parts.append(self._part(tag))
            self._part_depth = 0
        elif self._part_depth and tag != "br":
            self.data(f"</{tag}>")
        elif self._item and self._depth == 2:
            self.finished.append(self._item)
            self._item = None
        self._depth -= 1

    def close(self) -> None:
        self._text.close()

    def _part(self, tag: str) -> Part:
        if isinstance(self._text, StringIO):
            return Part(tag, self._attributes, self._text.getvalue())
        self._text.close()
        return Part(tag, self._attributes, file=file_at(Path(self._text.name), tag))


def _local(tag: str) -> str:
    return tag.rpartition("}")[2].lower()
