"""Tell a folder that holds one problem's inputs and answers from one that holds several problems."""

import re
from collections.abc import Iterable

from problems.packages.folders import Folder
from problems.packages.pairing import SIDE, half_of

TEST_FOLDER = re.compile(
    r"(?:(?:test|sample|example|secret|hidden|public|private|case|data|file|subtask|group|batch|set|pretest"
    r"|small|large|big|edge|random|样例|测试|数据)s?[-_ ]?)++\d*",
    re.IGNORECASE,
)
STATEMENT = re.compile(r"(?:statement|problem|description|task|题面)\.(md|tex|html?|txt|pdf)", re.IGNORECASE)
# Each says how the problem is judged, so reading only the tests beside it could give wrong verdicts.
OTHER_FORMATS = {
    "an ICPC package without its problem.yaml": "submissions output_validators output_validator input_validators"
    " problem_statement testdata.yaml test_group.yaml .timelimit",
    "a Polygon package without its problem.xml": "statement-sections",
    "a Hydro package without its problem.yaml": "config.yaml additional_file",
    "a package that lies too deep in other folders": "problem.yaml problem.xml problem.json",
    "a DMOJ problem, which is not read": "init.yml",
    "a CMS task, which is not read": "task.yaml",
    "a UOJ problem, which is not read": "problem.conf",
    "another judge's settings, which are not read": "data.yml config.yml config.ini config.json",
    "file input and output, which cannot be judged here": "input.name output.name",
}
SIGNS = {name: meaning for meaning, names in OTHER_FORMATS.items() for name in names.split()}
MAX_DEPTH = 4


def is_test_folder(name: str) -> bool:
    return bool(TEST_FOLDER.fullmatch(name) or SIDE.fullmatch(name))


def is_one_test(names: Iterable[str]) -> bool:
    """As in 7/input.txt and 7/output.txt, where only the folder tells the tests apart."""
    stems = [name.lower().removesuffix(".txt") for name in names]
    return bool(stems) and all(map(SIDE.fullmatch, stems))


def has_statement(folder: Folder) -> bool:
    return any(map(STATEMENT.fullmatch, folder.files))


def is_plain(folder: Folder, depth: int = 0) -> bool:
    if _has_test_files(folder):
        return True
    inner = [child for child in folder.folders if _holds_tests(child, depth + 1)]
    if not inner or any(map(has_statement, inner)):
        return False
    if folder.names & SIGNS.keys() or (has_statement(folder) and len(inner) == 1):
        return True
    return any(
        is_one_test(child.children)
        or (is_test_folder(child.name) and (has_statement(folder) or is_plain(child, depth + 1)))
        for child in inner
    )


def _has_test_files(folder: Folder) -> bool:
    """An input, or folders for both sides. A lone nohup.out or out/ makes no problem."""
    halves = [half_of(name.removesuffix(".a")) for name in folder.files if not name.isdecimal()]
    sides = {bool(side["input"]) for child in folder.folders if (side := SIDE.fullmatch(child.name))}
    return len(sides) == 2 or any(half and half.is_input for half in halves)


def _holds_tests(folder: Folder, depth: int) -> bool:
    return depth <= MAX_DEPTH and (_has_test_files(folder) or any(_holds_tests(it, depth + 1) for it in folder.folders))
