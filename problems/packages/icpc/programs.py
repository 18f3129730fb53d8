"""The authors' solutions, input validators and generators."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from problems.packages.schema import Report, Source
from problems.packages.tree import File, PackageError, Tree

MAX_SOURCE_BYTES = 256 << 10
MAX_PROGRAMS = 500
LANGUAGES = {
    **dict.fromkeys([".py", ".py3"], "python"),
    **dict.fromkeys([".cc", ".cpp", ".cxx", ".c++", ".C"], "cpp"),
    **{".c": "c", ".java": "java", ".js": "javascript", ".go": "go", ".rs": "rust"},
}
VERDICTS = {"accepted": "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE", "run_time_error": "RE"}
PYTHON_2 = re.compile(r"""\A#!.*python2|^[ \t]*+print +(?!if |in |or |and )["'\w]""", re.MULTILINE)
LOCAL_HEADER = re.compile(r'^#include *"([^"\n]+)"', re.MULTILINE)


def read_programs(tree: Tree, report: Report) -> list[Source]:
    programs = []
    for folder, verdict in VERDICTS.items():
        for name, language, source in _programs_in(tree, f"submissions/{folder}", report):
            programs.append(Source("solution", f"{folder}/{name}", language, source, verdict))
    for folder in ("input_validators", "input_format_validators"):
        programs += [Source("validator", *program) for program in _programs_in(tree, folder, report)]
    programs += [Source("generator", *program) for program in _programs_in(tree, "generators", report, only=".py")]

    for folder in sorted({path.partition("/")[0] for path in tree.under("submissions") if "/" in path}):
        if folder.lower() not in VERDICTS:
            report.notes.append(f"submissions/{folder}: skipped, as the folder's name is not a verdict.")
    return programs


def _programs_in(tree: Tree, folder: str, report: Report, only: str = "") -> Iterator[tuple[str, str, str]]:
    programs = defaultdict(list)
    for path, file in tree.under(folder).items():
        if not only or ("/" not in path and path.lower().endswith(only)):
            programs[path.partition("/")[0]].append(file)
    if len(programs) > MAX_PROGRAMS:
        report.errors.append(f"{folder}: holds more than {MAX_PROGRAMS} programs.")
        return
    for name, files in programs.items():
        try:
            if len(files) > 1:
                raise PackageError(f"{folder}/{name}: has several files.")
            yield name, *_language_and_source(tree, files[0])
        except PackageError as reason:
            report.notes.append(f"{reason} Skipped.")


def _language_and_source(tree: Tree, file: File) -> tuple[str, str]:
    suffix = posixpath.splitext(file.path)[1]
    language = LANGUAGES.get(suffix) or LANGUAGES.get(suffix.lower())
    if language is None:
        raise PackageError(f"{file.path}: is not in a language that is judged here.")
    source = file.text(MAX_SOURCE_BYTES)
    if not source.strip():
        raise PackageError(f"{file.path}: is empty.")
    if language == "python" and PYTHON_2.search(source):
        raise PackageError(f"{file.path}: is Python 2.")
    for header in LOCAL_HEADER.findall(source):
        if tree.get(posixpath.join(posixpath.dirname(file.path), header)):
            raise PackageError(f"{file.path}: needs a second file, {header}.")
    return language, source
