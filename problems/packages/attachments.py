"""The public files of a statement. Only those that it uses are taken, for solutions often lie beside them."""

import posixpath
import re
from collections.abc import Sequence
from urllib.parse import quote

from problems.packages.markdown import escaped
from problems.packages.tree import File, PackageError, Tree

MAX_ATTACHMENTS = 500


class Attachments:
    def __init__(self, tree: Tree, folder: str) -> None:
        self.files: dict[str, File] = {}
        self._names: dict[File, str] = {}
        self._tree = tree
        self._folder = folder

    def find(self, written: str, suffixes: Sequence[str] = ("",)) -> File | None:
        """The package's file that the statement means by this path."""
        if ":" in written or written.startswith("/"):
            return None
        # Statements are often typeset from the contest's folder, and then name their files from there.
        from_contest = written.partition(f"/{self._folder}/")[2] or written
        paths = [f"{self._folder}/{from_contest}", written, f"attachments/{written}"]
        return next(filter(None, (self._tree.get(path + suffix) for path in paths for suffix in suffixes)), None)

    def add(self, file: File) -> str:
        """Return the address for the statement to use."""
        if file not in self._names:
            if len(self.files) == MAX_ATTACHMENTS:
                raise PackageError(f"{file.path}: a statement may have at most {MAX_ATTACHMENTS} files.")
            name = base = re.sub(r"[\\\x00-\x1f]", "_", posixpath.basename(file.path))
            number = 1
            while name in self.files:
                number += 1
                name = f"{number}-{base}"
            self.files[name], self._names[file] = file, name
        return quote(self._names[file])

    def link(self, file: File) -> str:
        address = self.add(file)
        return f"[{escaped(self._names[file])}]({address})"
