"""A program is a file, or a folder of files. Here are those that are not solutions."""

import posixpath
import re
import shlex
from collections import defaultdict
from dataclasses import replace
from typing import Any

from problems.packages.exports import skipping
from problems.packages.icpc.ctd.validator import RUNTIME, translated
from problems.packages.icpc.scripts import through_scripts
from problems.packages.icpc.settings import Settings, arguments
from problems.packages.schema import Case, Report, Source
from problems.packages.sources import (
    HEADERS,
    MAX_FILES,
    MAX_PROGRAMS,
    MAX_SOURCE_BYTES,
    ODD_IN_PATH,
    Code,
    language_of,
    read_code,
)
from problems.packages.tree import File, PackageError, Tree

ENTRY_NAMES = ("__main__.py", "main.py", "Main.java", "main.js", "main.rs")
MAIN = re.compile(r"\bmain\s*\(|__main__")
GRAMMARS = (".ctd", ".viva")
MAX_GRAMMARS = 20

Files = dict[str, File]  # by their paths within the program


def programs_in(files: Files, folder: str) -> dict[str, Files]:
    """By their names. A header that lies beside programs is not one."""
    programs: dict[str, Files] = defaultdict(dict)
    for path, file in files.items():
        name, _, inside = path.partition("/")
        if inside or not name.lower().endswith(HEADERS):
            programs[name][inside or name] = file
    if len(programs) > MAX_PROGRAMS:
        raise PackageError(f"{folder}: holds more than {MAX_PROGRAMS} programs.")
    return programs


def read_program(tree: Tree, path: str, files: Files, language: str | None = None, entry: str = "") -> Code:
    if len(files) > 10 * MAX_FILES:
        raise PackageError(f"{path}: holds more than {10 * MAX_FILES:,} files.")
    sources = {name: file for name, file in files.items() if language_of(name) and not ODD_IN_PATH.search(name)}
    if "build" in files or "run" in files:
        language, sources = through_scripts(path, files)
    elif len(files) == 1:
        sources = files
    families = {"cpp" if language_of(name) == "c" else language_of(name) for name in sources}
    if not sources:
        raise PackageError(f"{path}: is not in a language that is judged here.")
    if len(families) > 1 or (families == {"go"} and len(sources) > 1):
        raise PackageError(f"{path}: has files in several languages, or several in Go.")
    first = _entry(path, sources, entry)
    below = posixpath.dirname(first.path) + "/"
    if not all(file.path.startswith(below) for file in sources.values()):
        raise PackageError(f"{path}: has source files outside the folder of {first.path}.")
    return read_code(tree, first, language, along=sources.values())


def _entry(path: str, sources: Files, wanted: str) -> File:
    names = [name for name in sources if wanted in (name, posixpath.splitext(name)[0])]
    names = names or [name for name in ENTRY_NAMES if name in sources][:1] or list(sources)
    if len(names) > 1:
        names = [name for name in names if MAIN.search(sources[name].text(MAX_SOURCE_BYTES))]
    if len(names) != 1:
        raise PackageError(f"{path}: it is not clear which of its files starts it.")
    return sources[names[0]]


def as_source(role: Any, name: str, code: Code) -> Source:
    return Source(role, name, code.language, code.source, files=code.files)


def read_referee(tree: Tree, role: str) -> list[Source]:
    folder = "output_validator" if tree.under("output_validator") else "output_validators"
    files = tree.under(folder)
    programs = programs_in(files, folder)
    is_one_folder = len(programs) == 1 and all("/" in path for path in files)
    if is_one_folder:
        [(name, files)] = programs.items()
        return [as_source(role, name, read_program(tree, f"{folder}/{name}", files))]
    runnable = [name for name, inside in programs.items() if any(map(language_of, inside))]
    if folder == "output_validators" and len(runnable) > 1:
        raise PackageError(f"{folder}: several output validators cannot be judged. Keep one.")
    name = runnable[0] if len(runnable) == 1 else folder
    return [as_source(role, name, read_program(tree, folder, files))] if files else []


def read_generators(tree: Tree, report: Report) -> list[Source]:
    files = {path: file for path, file in tree.under("generators").items() if re.fullmatch(r"(?i)[^/]+\.py", path)}
    generators = []
    for name, program in programs_in(files, "generators").items():
        with skipping(report):
            generators.append(as_source("generator", name, read_program(tree, f"generators/{name}", program)))
    return generators


def read_validators(tree: Tree, report: Report) -> list[Source]:
    validators, grammars = [], []
    for folder in ("input_validators", "input_format_validators"):
        for name, files in programs_in(tree.under(folder), folder).items():
            own = [file for path, file in files.items() if path.lower().endswith(GRAMMARS)]
            if own and not any(language_of(path) or path in ("build", "run") for path in files):
                grammars += own
                continue
            with skipping(report):
                validators.append(as_source("validator", name, read_program(tree, f"{folder}/{name}", files)))
    for file in grammars[:MAX_GRAMMARS]:
        with skipping(report):
            if file.path.lower().endswith(".viva"):
                raise PackageError(f"{file.path}: VIVA is not run here.")
            validators.append(as_source("validator", file.path.partition("/")[2], translated(file)))
    if rest := grammars[MAX_GRAMMARS:]:
        report.notes.append(f"{rest[0].path}: only {MAX_GRAMMARS} such files are read. Skipped, with those after it.")
    return validators


def with_validator_args(
    tests: list[Case], programs: list[Source], settings: Settings, report: Report
) -> tuple[list[Case], list[Source]]:
    """A test has one list of arguments for all validators, so those that need another than the first are left out."""
    written = [settings.of_test(test.name, "input_validator_args") for test in tests]
    # Checktestdata ignores arguments, so any list suits it.
    validators = [it for it in programs if it.role == "validator" and it.files.keys() != set(RUNTIME)]
    first = validators[0].name if validators else ""
    maps = [value for value in written if isinstance(value, dict)]
    for other in validators[1:]:
        if any(_arguments_of(other.name, value) != _arguments_of(first, value) for value in maps):
            report.notes.append(f"input_validators/{other.name}: takes other arguments than {first}. Skipped.")
            programs = [program for program in programs if program is not other]
    pairs = zip(tests, written, strict=True)
    return [replace(test, validator_args=shlex.join(_arguments_of(first, value))) for test, value in pairs], programs


def _arguments_of(validator: str, written: Any) -> list[str]:
    if not isinstance(written, dict):
        return arguments(written)
    names = (validator, posixpath.splitext(validator)[0])
    if "flags" in written:
        return arguments(written) if written.get("name", validator) in names else []
    return arguments(next((written[name] for name in names if name in written), ""))
