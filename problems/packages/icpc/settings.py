"""The settings below data/: testdata.yaml or test_group.yaml for a folder, and NAME.yaml for one test."""

import posixpath
from typing import Any

from problems.packages.icpc.metadata import Metadata, words
from problems.packages.schema import Report
from problems.packages.tree import File, PackageError, Tree
from problems.packages.yaml_file import NOTHING, read_yaml

FOLDER_FILES = ("testdata.yaml", "test_group.yaml")
LATER_NAMES = {"input_validator_flags": "input_validator_args", "output_validator_flags": "output_validator_args"}
GRADER_KEYS = {"on_reject", "grader_flags", "accept_score", "reject_score", "range"}
GROUP_KEYS = {"max_score", "score_aggregation", "require_pass"}
SCORE_KEYS = {*GROUP_KEYS, "accept_score", "reject_score", "range"}
LENIENT_FLAGS = {"always_accept", "accept_if_any_accepted", "ignore_sample"}
KNOWN_KEYS = {
    *(*GRADER_KEYS, *GROUP_KEYS, *LATER_NAMES.values(), "grading"),
    *("hint", "description", "full_feedback", "input_visualizer_args", "output_visualizer_args"),
}
REFUSED_KEYS = {
    "args": "command-line arguments for submissions",
    "static_validation_score": "static validators",
    "static_validator_args": "static validators",
}


def name_in_data(path: str) -> str:
    top, slash, rest = path.partition("/")
    return top.lower() + slash + rest


class Settings:
    """Folders and tests go by their paths from data/, which is itself the empty path."""

    def __init__(self, tree: Tree, metadata: Metadata, report: Report) -> None:
        self.of_folders: dict[str, dict[str, Any]] = {}
        self._of_tests: dict[str, dict[str, Any]] = {}
        self._paths: dict[str, str] = {}
        for path, file in tree.under("data").items():
            folder, name = posixpath.split(name_in_data(path))
            if folder.partition("/")[0] not in ("", "sample", "secret") or not name.lower().endswith(".yaml"):
                continue
            with report.collecting():
                if name.lower() in FOLDER_FILES:
                    if self._paths.setdefault(folder, file.path) != file.path:
                        raise PackageError(f"{file.path}: {self._paths[folder]} has this folder's settings too.")
                    self.of_folders[folder] = _read(file, metadata, report)
                elif not metadata.is_legacy and tree.get(f"data/{path[:-5]}.in"):
                    self._of_tests[name_in_data(path[:-5])] = _read(file, metadata, report)

    def inherited(self, folder: str, key: str, default: Any = "") -> Any:
        while key not in self.of_folders.get(folder, {}):
            if not folder:
                return default
            folder = posixpath.dirname(folder)
        return self.of_folders[folder][key] or default

    def of_test(self, name: str, key: str) -> Any:
        return self._of_tests.get(name, {}).get(key, self.inherited(posixpath.dirname(name), key))

    def place(self, folder: str) -> str:
        """For a message about the folder's settings."""
        return self._paths.get(folder, posixpath.join("data", folder))


def arguments(value: Any) -> list[str]:
    """The legacy format has a string, perhaps under `flags`. Later ones have a list."""
    if isinstance(value, dict):
        return arguments(value.get("flags", ""))
    return value.split() if isinstance(value, str) else [str(item) for item in value]


def _read(file: File, metadata: Metadata, report: Report) -> dict[str, Any]:
    # An empty value is kept, as it takes back what a folder above has set.
    written = {key.lower(): value for key, value in read_yaml(file, as_written=True).items()}
    content = {LATER_NAMES.get(key, key): "" if value in NOTHING else value for key, value in written.items()}
    for key, value in content.items():
        if value and (fault := _fault(key, value, "scoring" in metadata.traits)):
            report.errors.append(f"{file.path}: {fault}")
    return content


def _fault(key: str, value: Any, is_scoring: bool) -> str | None:
    if key in REFUSED_KEYS:
        return f"{REFUSED_KEYS[key]} cannot be judged."
    if key not in KNOWN_KEYS:
        return f"{key} is not a key here."
    if key == "grading" and words(value) != ["default"]:
        return "custom graders cannot be judged."
    if not is_scoring and (key in SCORE_KEYS or (key == "grader_flags" and LENIENT_FLAGS & set(words(value)))):
        return f"{key} is only for scoring problems. Remove it, or write `type: scoring` in problem.yaml."
    return None
