"""How output is judged: by the package's own validator, or by the default one with its flags."""

import math
import shlex
from dataclasses import dataclass, field, replace
from importlib.resources import files
from typing import Any

from problems.packages.icpc.metadata import words
from problems.packages.icpc.settings import Settings, arguments
from problems.packages.schema import Case, Report, Source
from problems.packages.tree import PackageError

TOLERANCES = {
    "float_tolerance": ("absolute_tolerance", "relative_tolerance"),
    "float_absolute_tolerance": ("absolute_tolerance",),
    "float_relative_tolerance": ("relative_tolerance",),
}


@dataclass(frozen=True)
class Comparing:
    tests: list[Case]
    fields: dict[str, Any] = field(default_factory=dict)  # of `Judging`
    programs: list[Source] = field(default_factory=list)


def read_comparing(role: str, flags: list[str], tests: list[Case], settings: Settings, report: Report) -> Comparing:
    """`role` is that of the package's own validator, if it has one. `flags` are those for every test."""
    by_test = [(*flags, *arguments(settings.of_test(test.name, "output_validator_args"))) for test in tests]
    if role:
        tests = [replace(test, checker_args=shlex.join(args)) for test, args in zip(tests, by_test, strict=True)]
        return Comparing(tests, {"comparison": role})

    places = {args: f"data/{test.name}" for test, args in zip(tests, by_test, strict=True)}
    if tuple(flags) in places or not tests:
        places[tuple(flags)] = "problem.yaml"
    fields: dict[tuple[str, ...], dict[str, Any]] = {}
    for args, place in places.items():
        fields[args] = {}
        with report.collecting():
            fields[args] = _fields(words(list(args)), place)
    first, *others = fields.values()
    if all(other == first for other in others):
        return Comparing(tests, first)

    # A built-in comparison holds for the whole problem, but a checker gets arguments for each test.
    report.notes.append("data: the tests are compared in different ways, so the checker default_validator.py does it.")
    source = files("problems.packages.icpc").joinpath("default_validator.py").read_text(encoding="utf-8")
    tests = [
        replace(test, checker_args=shlex.join(words(list(args)))) for test, args in zip(tests, by_test, strict=True)
    ]
    return Comparing(tests, {"comparison": "checker"}, [Source("checker", "default_validator.py", "python", source)])


def _fields(flags: list[str], place: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    rest = iter(flags)
    for flag in rest:
        if flag == "case_sensitive":
            fields["case_sensitive"] = True
        elif flag == "space_change_sensitive":
            fields["comparison"] = "exact"
        elif flag in TOLERANCES:
            fields |= dict.fromkeys(TOLERANCES[flag], _tolerance(flag, next(rest, ""), place))
        else:
            raise PackageError(f"{place}: the output validator is given the unknown flag {flag!r}.")
    return fields


def _tolerance(flag: str, written: str, place: str) -> float:
    try:
        if 0 <= float(written) < math.inf:
            return float(written)
    except ValueError:
        pass
    raise PackageError(f"{place}: {flag} needs a number such as 1e-6, not {written!r}.")
