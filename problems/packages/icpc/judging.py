"""How a package wants to be judged, and the wishes that must be refused because they would be judged wrongly."""

import math
import re
from typing import Any

from problems.packages.icpc.metadata import Metadata, words
from problems.packages.schema import Judging, Report
from problems.packages.tree import PackageError, Tree
from problems.packages.yaml_file import MAX_YAML_BYTES, read_yaml

TOLERANCES = {
    "float_tolerance": ("absolute_tolerance", "relative_tolerance"),
    "float_absolute_tolerance": ("absolute_tolerance",),
    "float_relative_tolerance": ("relative_tolerance",),
}
UNSUPPORTED_WORDS = {
    "custom": "custom output validators",
    "interactive": "interactive problems",
    "score": "scoring problems",
    "scoring": "scoring problems",
    "multi-pass": "multi-pass problems",
    "submit-answer": "submit-answer problems",
}
UNSUPPORTED_FOLDERS = {
    "output_validators": "custom output validators",
    "output_validator": "custom output validators",
    "graders": "custom graders",
    "include": "problems that include code in submissions",
}
UNSUPPORTED_SETTINGS = {"special_compare": "custom output validators", "special_run": "interactive problems"}
HARMLESS_GROUP_KEYS = {"on_reject", "input_validator_flags", "input_validator_args"}


def read_judging(tree: Tree, metadata: Metadata, settings: dict[str, str], report: Report) -> Judging:
    _refuse_unsupported(tree, metadata, settings, report)
    _refuse_group_settings(tree, metadata, report)
    time_limit_ms, comparison = 0, {}
    with report.collecting():
        time_limit_ms = _time_limit_ms(tree, metadata, settings, report)
    with report.collecting():
        comparison = _comparison(words(metadata.validator_flags))
    return Judging(time_limit_ms, metadata.limits.memory, metadata.limits.output, **comparison)


def _refuse_unsupported(tree: Tree, metadata: Metadata, settings: dict[str, str], report: Report) -> None:
    places = {}
    for key, usual in (("validation", "default"), ("type", "pass-fail")):
        for word in words(getattr(metadata, key)):
            if word in UNSUPPORTED_WORDS:
                places[UNSUPPORTED_WORDS[word]] = "problem.yaml"
            elif word != usual:
                report.errors.append(f"problem.yaml: {key} has the unknown value {word!r}.")
    for folder, feature in UNSUPPORTED_FOLDERS.items():
        if tree.under(folder):
            places.setdefault(feature, folder + "/")
    for key, feature in UNSUPPORTED_SETTINGS.items():
        if settings.get(key):
            places.setdefault(feature, "domjudge-problem.ini")
    report.errors += [f"{place}: {feature} cannot be judged yet." for feature, place in places.items()]


def _refuse_group_settings(tree: Tree, metadata: Metadata, report: Report) -> None:
    defaults = {"grading": ["default"], "output_validator_flags": words(metadata.validator_flags)}
    for name, file in tree.under("data").items():
        if name.lower().rpartition("/")[2] not in ("testdata.yaml", "test_group.yaml"):
            continue
        with report.collecting():
            for key, value in read_yaml(file).items():
                if value and key not in HARMLESS_GROUP_KEYS and words(value) != defaults.get(key):
                    report.errors.append(f"{file.path}: groups with their own {key} cannot be judged yet.")


def _time_limit_ms(tree: Tree, metadata: Metadata, settings: dict[str, str], report: Report) -> int:
    file = tree.get(".timelimit")
    places = {
        ".timelimit": file.text(MAX_YAML_BYTES).strip() if file else "",
        "domjudge-problem.ini": settings.get("timelimit", ""),
        "problem.yaml": metadata.limits.time_limit,
    }
    limits_ms = {}
    for place, written in places.items():
        if not written:
            continue
        seconds = re.fullmatch(r"(\d{1,9}(?:\.\d*)?|\.\d+) *s?", written)
        if seconds is None:
            raise PackageError(f"{place}: the time limit {written[:40]!r} is not a number of seconds, such as 1.5.")
        limits_ms[place] = round(float(seconds[1]) * 1000)
    if not limits_ms:
        raise PackageError(".timelimit: there is no time limit. Write it in this file, in seconds.")
    place, limit_ms = next(iter(limits_ms.items()))
    if len(set(limits_ms.values())) > 1:
        report.notes.append(f"{' and '.join(limits_ms)} give different time limits; took that of {place}.")
    return limit_ms


def _comparison(flags: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    rest = iter(flags)
    for flag in rest:
        if flag == "case_sensitive":
            fields["case_sensitive"] = True
        elif flag == "space_change_sensitive":
            fields["comparison"] = "exact"
        elif flag in TOLERANCES:
            fields |= dict.fromkeys(TOLERANCES[flag], _tolerance(flag, next(rest, "")))
        else:
            raise PackageError(f"problem.yaml: validator_flags has the unknown flag {flag!r}.")
    return fields


def _tolerance(flag: str, written: str) -> float:
    try:
        if 0 <= float(written) < math.inf:
            return float(written)
    except ValueError:
        pass
    raise PackageError(f"problem.yaml: {flag} needs a number such as 1e-6, not {written!r}.")
