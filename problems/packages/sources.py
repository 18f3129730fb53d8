"""Read one of a package's programs, with the headers and modules that it needs."""

import posixpath
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from problems.packages.tree import File, PackageError, Tree

MAX_SOURCE_BYTES = 256 << 10
MAX_HEADER_BYTES = 1 << 20
MAX_PROGRAM_BYTES = 2 << 20  # of its headers and modules together. Every program reads its own
MAX_FILES = 100
MAX_PROGRAMS = 500
LANGUAGES = {
    **dict.fromkeys([".py", ".py3"], "python"),
    **dict.fromkeys([".cc", ".cpp", ".cxx", ".c++", ".C"], "cpp"),
    **{".c": "c", ".java": "java", ".js": "javascript", ".go": "go", ".rs": "rust"},
}
HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inc")
PYTHON_2 = re.compile(r"""\A#!.*python2|^[ \t]*+print +(?!if |in |or |and )["'\w]""", re.MULTILINE)
INCLUDE = re.compile(r'^([ \t]*+#[ \t]*+include[ \t]*+)(?:"([^"\n]+)"|<(testlib\.h)>)', re.MULTILINE)
ODD_IN_PATH = re.compile(r"[^\w.+/-]|(?<![^/])[.+-]")
IMPORT = re.compile(r"^[ \t]*+(?:from +(\w+)|import +([\w., ]+))", re.MULTILINE)


@dataclass(frozen=True)
class Code:
    language: str
    source: str
    files: dict[str, File]  # as `Source.files`


def language_of(path: str) -> str | None:
    suffix = posixpath.splitext(path)[1]
    return LANGUAGES.get(suffix) or LANGUAGES.get(suffix.lower())


def is_python_2(source: str) -> bool:
    return bool(PYTHON_2.search(source))


def read_code(
    tree: Tree, file: File, language: str | None = None, *, search: Sequence[str] = (), along: Iterable[File] = ()
) -> Code:
    """Raises PackageError for a program that cannot be run here.

    Without a `language`, the suffix tells it. Headers and modules are looked for beside the file that names them, and
    then in the `search` folders. Files in `along` belong to the program even if nothing names them.
    """
    language = language or language_of(file.path)
    if language is None:
        raise PackageError(f"{file.path}: is not in a language that is judged here.")
    source = file.text(MAX_SOURCE_BYTES)
    if not source.strip():
        raise PackageError(f"{file.path}: is empty.")
    if language in ("python", "pypy") and is_python_2(source):
        raise PackageError(f"{file.path}: is Python 2.")
    gathering = _Gathering(tree, file, language, search)
    return Code(language, gathering.gather(source, along), gathering.files)


class _Gathering:
    """A program's files are kept below its source. A header from elsewhere is moved there, and its #include follows."""

    def __init__(self, tree: Tree, entry: File, language: str, search: Sequence[str]) -> None:
        self.files: dict[str, File] = {}
        self._tree, self._entry, self._language, self._search = tree, entry, language, search
        self._read_bytes = 0
        self._places = {entry.path: posixpath.basename(entry.path)}

    def gather(self, source: str, along: Iterable[File]) -> str:
        source = self._follow(self._entry, source)
        # Headers go first, as they may show that a source file is included, and so must not be compiled as well.
        for file in sorted(along, key=lambda file: language_of(file.path) is not None):
            self._take(file, self._from_entry(file))
        return source

    def _follow(self, file: File, text: str) -> str:
        if self._language in ("c", "cpp"):
            return INCLUDE.sub(partial(self._include, file), text)
        if self._language in ("python", "pypy"):
            names = {name for found in IMPORT.findall(text) for name in re.findall(r"\w+", " ".join(found))}
            for name in sorted(names - sys.stdlib_module_names):
                if module := self._find(self._entry, f"{name}.py"):
                    self._take(module, f"{name}.py")
        return text

    def _include(self, including: File, found: re.Match[str]) -> str:
        header = self._find(including, (found[2] or found[3]).replace("\\", "/"))
        if header is None or header is self._entry:
            return found[0]
        place = ODD_IN_PATH.sub("_", self._from_entry(header))
        place = self._take(header, place + ".inc" if language_of(place) else place)
        start = posixpath.dirname(self._places[including.path])
        return f'{found[1]}"{posixpath.relpath("/" + place, "/" + start)}"'

    def _find(self, beside: File, name: str) -> File | None:
        paths = (posixpath.join(folder, name) for folder in (posixpath.dirname(beside.path), *self._search))
        return next(filter(None, map(self._tree.get, paths)), None)

    def _from_entry(self, file: File) -> str:
        path = posixpath.relpath("/" + file.path, "/" + posixpath.dirname(self._entry.path))
        if not path.startswith("../"):
            return path
        name = posixpath.basename(path)
        taken = name in self._places.values() or self._tree.get(posixpath.join(self._entry.path, "..", name))
        return f"{len(self._places)}-{name}" if taken else name

    def _take(self, file: File, place: str) -> str:
        if file.path not in self._places:
            if len(self._places) > MAX_FILES:
                raise PackageError(f"{self._entry.path}: needs more than {MAX_FILES} further files.")
            self._places[file.path], self.files[place] = place, file
            if language_of(file.path) or place.lower().endswith(HEADERS):
                text = file.text(MAX_HEADER_BYTES)
                self._read_bytes += file.size_bytes
                if self._read_bytes > MAX_PROGRAM_BYTES:
                    raise PackageError(
                        f"{self._entry.path}: its headers and modules exceed {MAX_PROGRAM_BYTES >> 20} MiB."
                    )
                if (followed := self._follow(file, text)) != text:
                    self.files[place] = File.of(file.path, followed.encode())
        return self._places[file.path]
