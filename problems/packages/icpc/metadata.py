"""problem.yaml and domjudge-problem.ini."""

import re
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from problems.packages.schema import Report
from problems.packages.tree import File, PackageError, Tree
from problems.packages.yaml_file import MAX_YAML_BYTES, read_yaml

VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
# Keys of the format that change nothing here.
IGNORED_KEYS = {
    *("uuid", "source_url", "version", "allow_file_writing", "constants", "time_safety_margin", "code"),
    *("compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output", "validation_passes"),
}
JUDGING_KEYS = ["limits", "validation", "validator_flags", "memory", "output", "time_limit"]
WANTED = {"int": "a whole number of MiB", "float": "a number", "greater": "positive", "less": "smaller"}

Factor = Annotated[float, Field(gt=0, le=10_000)]


class Multipliers(BaseModel):
    ac_to_time_limit: Factor | None = None


class Limits(BaseModel):
    time_limit: str = ""
    time_multiplier: Factor | None = None
    time_multipliers: Multipliers = Multipliers()
    time_resolution: Factor = 1
    memory: int = 2048
    output: int = 8


class Metadata(BaseModel):
    problem_format_version: str = "legacy"
    name: str | dict[str, str] = ""
    type: str | list[str] = "pass-fail"
    validation: str = ""
    validator_flags: str | list[str] = ""
    grading: dict[str, str] = {}
    scoring: dict[str, str] = {}  # a later name of `grading`
    limits: Limits = Limits()
    languages: str | list[str] = "all"
    author: str | list[str] = ""
    credits: Any = ""
    source: Any = ""
    license: str = ""
    rights_owner: str = ""
    embargo_until: str = ""
    keywords: str | list[str] = ""
    difficulty: str = ""

    @property
    def is_legacy(self) -> bool:
        return self.problem_format_version.lower().startswith("legacy")

    @property
    def traits(self) -> set[str]:
        """Such as `interactive`, which the legacy format says under `validation`, and later ones under `type`."""
        return {*words(self.type), *words(self.validation)}

    @property
    def title(self) -> str:
        if isinstance(self.name, str):
            return self.name
        return self.name.get("en") or next(iter(self.name.values()), "")

    @property
    def credit(self) -> str:
        authors = self.credits.get("authors", "") if isinstance(self.credits, dict) else self.credits
        author, source = re.sub(r" *<[^<>]*@[^<>]*>", "", _names(self.author or authors)), _names(self.source)
        owner = "" if self.rights_owner in ("", author, source) else f"© {self.rights_owner}"
        licence = self.license.upper() if self.license.lower().startswith("cc") else self.license
        licence = "" if licence.lower() in ("", "unknown") else f"Licence: {licence}"
        return " · ".join(filter(None, [author, source, owner, licence]))

    @property
    def keyword_list(self) -> list[str]:
        keywords = re.split("[,;]", self.keywords) if isinstance(self.keywords, str) else self.keywords
        return [keyword.strip() for keyword in keywords if keyword.strip()]


def _names(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_names, value))
    return _names(value.get("name", "")) if isinstance(value, dict) else value


def words(value: str | list[Any]) -> list[str]:
    return (value if isinstance(value, str) else " ".join(map(str, value))).lower().replace(",", " ").split()


def metadata_file(tree: Tree) -> File | None:
    return tree.get("problem.yaml") or tree.get("problem.yml")


def read_metadata(tree: Tree, report: Report) -> Metadata:
    content: dict[str, Any] = {}
    if file := metadata_file(tree):
        with report.collecting():
            content = read_yaml(file)
    if (version := str(content.get("problem_format_version", "legacy"))).lower() not in VERSIONS:
        raise PackageError(
            f"problem.yaml: format version {version[:40]} cannot be read; legacy, 2023-07-draft and 2025-09 can."
        )
    _check_keys(content, Metadata, report)
    if isinstance(content.get("limits"), dict):
        _check_keys(content["limits"], Limits, report)
    try:
        return Metadata.model_validate(content)
    except ValidationError as error:
        faults = {fault["loc"][: 2 if fault["loc"][0] == "limits" else 1]: fault for fault in reversed(error.errors())}
    for place, fault in faults.items():
        key = ".".join(map(str, place))
        wanted = WANTED.get(fault["type"].partition("_")[0], "written as the format describes")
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
