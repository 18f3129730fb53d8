"""Read the file that is submitted."""

import json
from dataclasses import dataclass
from pathlib import Path

from terminal.exits import Mistake

# The site holds its own limit. This one is above it in any encoding, and keeps a wrong file out of memory.
FILE_LIMIT_KB = 2048
SUFFIXES = {
    "python": (".py", ".py3"),
    "c": (".c",),
    "cpp": (".cpp", ".cc", ".cxx", ".c++", ".C"),
    "java": (".java",),
    "javascript": (".js", ".mjs", ".cjs"),
    "go": (".go",),
    "rust": (".rs",),
}
LANGUAGE_OF = {suffix: language for language, suffixes in SUFFIXES.items() for suffix in suffixes}


@dataclass(frozen=True)
class Program:
    language: str
    source: str


def read_program(path: Path, language: str = "") -> Program:
    source = _text_of(path)
    if not (language := language or LANGUAGE_OF.get(path.suffix) or LANGUAGE_OF.get(path.suffix.lower(), "")):
        raise Mistake(f"The name {path.name} does not tell its language. Add --language, such as --language cpp.")
    return Program(LANGUAGE_OF.get(f".{language.lower()}", language.lower()), source)


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(FILE_LIMIT_KB * 1024 + 1)
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > FILE_LIMIT_KB * 1024:
        raise Mistake(f"{path} has more than {FILE_LIMIT_KB:,} KiB, which is too much for a program's source.")
    try:
        return data.decode(json.detect_encoding(data))  # UTF-8, 16 or 32, with or without a byte order mark
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Mistake(f"Line {line} of {path} is not {error.encoding.upper()} text. Save the file as UTF-8.") from None
