"""Where an export puts tests, programs and attachments. Names typed in the editor may be odd, empty or the same."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count

from problems.packages.icpc.statement import addresses_in
from problems.packages.listing import is_clutter
from problems.packages.schema import Case, Package, Source, Statement

SUFFIXES = {"python": ".py", "pypy": ".py", "javascript": ".js", "rust": ".rs"}  # the others have their ids
VERDICT_FOLDERS = {
    "accepted": {"AC"},
    "partially_accepted": {"PARTIAL"},
    "wrong_answer": {"WA"},
    "time_limit_exceeded": {"TLE"},
    "run_time_error": {"RE", "MLE"},
    "brute_force": {"TLE", "RE", "MLE"},
    "rejected": {"WA", "TLE", "RE", "MLE", "OLE"},
}
ROLE_FOLDERS = {"validator": "input_validators", "generator": "generators"}
FOLDER_NAME = re.compile(r"[a-zA-Z0-9][\w-]{0,79}", re.ASCII)
TEST_PATH = re.compile(
    rf"(?:{FOLDER_NAME.pattern}/){{0,8}}(?!test_group$|testdata$)[a-z0-9][\w.-]{{0,99}}", re.A | re.I
)
PUBLIC_CLASS = re.compile(r"\bpublic\s+(?:final\s+)?class\s+([A-Za-z]\w{0,79})", re.ASCII)


def plain(name: str, keep: str = "") -> str:
    return re.sub(rf"[^a-zA-Z0-9{keep}-]+", "_", name)[:60].strip("_.-")


def _free(wanted: str, taken: set[str]) -> str:
    folder, name = posixpath.split(wanted)
    paths = chain([wanted], (posixpath.join(folder, f"{number}-{name}") for number in count(2)))
    path = next(path for path in paths if path.lower() not in taken and not is_clutter(posixpath.basename(path)))
    taken.add(path.lower())
    return path


def _ordered(names: Sequence[str], pattern: re.Pattern[str]) -> list[str]:
    """The names themselves if they are sound and sort as they stand, and otherwise numbered ones."""
    distinct = len({name.lower() for name in names}) == len(names)
    if distinct and all(map(pattern.fullmatch, names)) and list(names) == sorted(names, key=lambda it: it.split("/")):
        return list(names)
    width = len(str(len(names)))
    return [f"{at:0{width}}-{plain(posixpath.basename(name))}".rstrip("-") for at, name in enumerate(names, 1)]


def group_folders(package: Package) -> dict[str, str]:
    names = [group.name for group in package.judging.groups]
    return {name: f"secret/{folder}" for name, folder in zip(names, _ordered(names, FOLDER_NAME), strict=True)}


def place_tests(tests: Sequence[Case], folders: dict[str, str]) -> tuple[list[str], dict[str, Case]]:
    """Each test's path from data/, and copies of the samples that other tools must find in data/secret too."""
    only_samples = all(test.is_sample for test in tests)
    members = defaultdict(list)
    for index, test in enumerate(tests):
        if test.is_sample:
            members["sample"].append(index)
        if not test.is_sample or test.group in folders or (only_samples and not folders):
            members[folders.get(test.group, "secret")].append(index)
    paths, copies = [""] * len(tests), {}
    for folder, indexes in members.items():
        names = _ordered([tests[index].name.removeprefix(folder + "/") for index in indexes], TEST_PATH)
        for index, name in zip(indexes, names, strict=True):
            if tests[index].is_sample and folder != "sample":
                copies[f"{folder}/{name}"] = tests[index]
            else:
                paths[index] = f"{folder}/{name}"
    return paths, copies


def place_programs(programs: Iterable[Source], comparison: str) -> list[str]:
    """The path of each one's source."""
    paths: list[str] = []
    taken: set[str] = set()
    for program in programs:
        suffix = SUFFIXES.get(program.language) or f".{plain(program.language) or 'txt'}"
        stem = plain(posixpath.splitext(posixpath.basename(program.name))[0]) or program.role
        entry = "__main__.py" if suffix == ".py" and program.files else stem + suffix
        if program.language == "java":
            entry = (found[1] if (found := PUBLIC_CLASS.search(program.source)) else "Main") + suffix
        entry = _free(entry, {path.lower().partition("/")[0] for path in program.files})
        if program.role == comparison and "output_validator" not in taken:
            paths.append(f"{_free('output_validator', taken)}/{entry}")
        elif program.files or program.language == "java":
            paths.append(f"{_free(f'{_folder(program)}/{stem}', taken)}/{entry}")
        else:
            paths.append(_free(f"{_folder(program)}/{entry}", taken))
    return paths


def _folder(program: Source) -> str:
    if program.role != "solution":
        return ROLE_FOLDERS.get(program.role, "assay")
    verdicts = set(program.expected_verdict.split())
    return "submissions/" + next((name for name, some in VERDICT_FOLDERS.items() if verdicts <= some), "mixed")


def place_attachments(statement: Statement) -> dict[str, str]:
    """Each path's attachment. An image lies beside the statement, where other tools look for it."""
    used = addresses_in(statement.markdown)
    taken, paths = {"statement/problem.en.md", "attachments/templates"}, {}
    for name in statement.attachments:
        is_image = name in used and name.lower().endswith((".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp"))
        paths[_free(f"{'statement' if is_image else 'attachments'}/{plain(name, '._') or 'file'}", taken)] = name
    return paths
