"""problem.yaml and domjudge-problem.ini."""

import re
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ValidationError

from problems.packages.schema import Report
from problems.packages.tree import Tree
from problems.packages.yaml_file import MAX_YAML_BYTES, read_yaml

# Keys of the format that change nothing here.
IGNORED_KEYS = {
    *("uuid", "source_url", "grading", "scoring", "version"),
    *("time_multiplier", "time_safety_margin", "time_multipliers", "time_resolution", "code"),
    *("compilation_time", "compilation_memory", "validation_time", "validation_memory", "validation_output"),
}
JUDGING_KEYS = ["limits", "validation", "validator_flags", "memory", "output", "time_limit"]


class Limits(BaseModel):
    time_limit: str = ""
    memory: int = 2048
    output: int = 8


class Metadata(BaseModel):
    problem_format_version: str = "legacy"
    name: str | dict[str, str] = ""
    type: str | list[str] = "pass-fail"
    validation: str = ""
    validator_flags: str | list[str] = ""
    limits: Limits = Limits()
    author: str | list[str] = ""
    source: str = ""
    license: str = ""
    rights_owner: str = ""
    keywords: str | list[str] = ""
    difficulty: str = ""

    @property
    def title(self) -> str:
        if isinstance(self.name, str):
            return self.name
        return self.name.get("en") or next(iter(self.name.values()), "")

    @property
    def credit(self) -> str:
        author = self.author if isinstance(self.author, str) else ", ".join(self.author)
        owner = "" if self.rights_owner in ("", author, self.source) else f"© {self.rights_owner}"
        licence = self.license.upper() if self.license.lower().startswith("cc") else self.license
        licence = "" if licence.lower() in ("", "unknown") else f"Licence: {licence}"
        return " · ".join(filter(None, [author, self.source, owner, licence]))

    @property
    def keyword_list(self) -> list[str]:
        keywords = re.split("[,;]", self.keywords) if isinstance(self.keywords, str) else self.keywords
        return [keyword.strip() for keyword in keywords if keyword.strip()]


def words(value: str | list[Any]) -> list[str]:
    return (value if isinstance(value, str) else " ".join(map(str, value))).lower().replace(",", " ").split()


def read_metadata(tree: Tree, report: Report) -> Metadata:
    content: dict[str, Any] = {}
    if file := tree.get("problem.yaml") or tree.get("problem.yml"):
        with report.collecting():
            content = read_yaml(file)
    _check_keys(content, Metadata, report)
    if isinstance(content.get("limits"), dict):
        _check_keys(content["limits"], Limits, report)
    try:
        return Metadata.model_validate(content)
    except ValidationError as error:
        faults = {fault["loc"][: 2 if fault["loc"][0] == "limits" else 1]: fault for fault in reversed(error.errors())}
    for place, fault in faults.items():
        key = ".".join(map(str, place))
        wanted = "a whole number of MiB" if fault["type"].startswith("int") else "written as the format describes"
        report.errors.append(f"problem.yaml: {key} must be {wanted}, not {str(fault['input'])[:60]!r}.")
        del (content["limits"] if len(place) == 2 else content)[place[-1]]
    return Metadata.model_validate(content)


def _check_keys(content: dict[str, Any], model: type[BaseModel], report: Report) -> None:
    for key in sorted(content.keys() - model.model_fields.keys() - IGNORED_KEYS):
        # A misspelt or misplaced key of these would change verdicts without a word.
        if meant := get_close_matches(key, JUDGING_KEYS, n=1, cutoff=0.65):
            place = "under limits" if meant[0] in Limits.model_fields else "at the top level"
            report.errors.append(f"problem.yaml: {key} is not a key here. Write {meant[0]} {place}.")
        else:
            report.notes.append(f"problem.yaml: ignored the key {key}.")


def read_domjudge_settings(tree: Tree) -> dict[str, str]:
    file = tree.get("domjudge-problem.ini")
    lines = (line.partition("=") for line in file.text(MAX_YAML_BYTES).splitlines()) if file else ()
    return {key.strip().lower(): _ini_value(value.strip()) for key, _, value in lines}


def _ini_value(written: str) -> str:
    quoted = re.match(r"""(["'])(.*?)\1""", written)
    return quoted[2] if quoted else written.partition(";")[0].strip()
