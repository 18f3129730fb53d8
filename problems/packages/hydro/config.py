"""Hydro's problem.yaml and testdata/config.yaml."""

import re
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from problems.packages.exports import validated
from problems.packages.rules import MAX_GROUPS, TimeFactor
from problems.packages.tree import File, PackageError, Tree
from problems.packages.yaml_file import MAX_YAML_BYTES, read_yaml

TYPES = {
    "objective": "an objective problem",
    "submit_answer": "a submit-answer problem",
    "communication": "a communication problem",
    "remote_judge": "a problem of another site",
}
FEATURES = {
    "filename": "file input and output",
    "multi_pass": "a multi-pass problem",
    "user_extra_files": "a grader or other files that are given to the student's program",
    "memory_limit_rate": "a memory limit for each language",
    "redirect": "a problem that takes its tests from another",
}


def _amount(units: dict[str, float], example: str, written: Any) -> float:
    found = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]*)?) ?([a-z]*)", str(written).lower())
    # Hydro reads a bare fraction in another unit than a bare whole number.
    if not found or found[2] not in units or (not found[2] and "." in found[1]):
        raise ValueError(f"write it with a unit, such as {example}")
    return float(found[1]) * units[found[2]]


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


MILLISECONDS = {"": 1, "ms": 1, "m": 1, "s": 1000, "us": 0.001}
MEBIBYTES = {"": 1, **{p + b: size for p, size in {"k": 1 / 1024, "m": 1, "g": 1024}.items() for b in ("", "b", "ib")}}
Time = Annotated[float, BeforeValidator(partial(_amount, MILLISECONDS, "1s or 500ms"))]
Memory = Annotated[float, BeforeValidator(partial(_amount, MEBIBYTES, "256m"))]
Score = Annotated[float, Field(ge=0, le=1e6)]
Names = Annotated[list[str], BeforeValidator(_listed)]


class Metadata(BaseModel):
    title: str = ""
    pid: str = ""
    tag: Names = []
    difficulty: str = ""
    content: str = ""


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)  # a misspelt key would change verdicts


class Limited(Part):
    time: Time | None = None
    memory: Memory | None = None
    score: Score = 0
    id: int | None = None


class ListedCase(Limited):
    input: str = ""
    output: str = ""


class Subtask(Limited):
    type: Literal["min", "max", "sum"] = "min"
    needs: Annotated[list[int], BeforeValidator(_listed)] = Field(default=[], alias="if")
    cases: list[ListedCase] = []


class Program(Part):
    file: str
    lang: str = "auto"


Named = Annotated[Program, BeforeValidator(lambda value: {"file": value} if isinstance(value, str) else value)]


class Config(Limited):
    type: Literal["default", "interactive"] = "default"
    checker_type: str = "default"
    checker: Named | None = None
    interactor: Named | None = None
    validator: Named | None = None
    cases: list[ListedCase] = []
    subtasks: list[Subtask] = Field(default=[], max_length=MAX_GROUPS)
    langs: Names = []
    time_limit_rate: dict[str, TimeFactor] = {}
    judge_extra_files: Names = []
    detail: Any = None  # how much students are shown
    # These count only for the types that are refused, and may be left over from one.
    subtype: Any = None
    num_processes: Any = None
    manager: Any = None
    answers: Any = None


def _yaml(file: File) -> dict[str, Any]:
    # YAML allows a tab between a key and its value, but PyYAML does not.
    return read_yaml(File.of(file.path, re.sub(r"(?<=\S)[ \t]++", " ", file.text(MAX_YAML_BYTES)).encode()))


def read_metadata(tree: Tree) -> Metadata:
    file = tree.get("problem.yaml")
    return validated(Metadata, _yaml(file), file) if file else Metadata()


def read_config(file: File | None, errors: list[str]) -> Config:
    if file is None:
        return Config()
    content = _yaml(file)
    if kind := TYPES.get(str(content.get("type"))):
        raise PackageError(f"{file.path}: {kind} cannot be judged here.")
    for key, feature in FEATURES.items():
        if content.pop(key, None) not in (None, [], {}, "0", "1", "false"):
            errors.append(f"{file.path}: {feature} ({key}) cannot be judged here.")
    return validated(Config, content, file)
