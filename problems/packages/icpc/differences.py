"""What a problem loses in the ICPC format: kept in the sidecar, and told to whoever exports it."""

from dataclasses import replace
from typing import Any

from pydantic_core import to_jsonable_python

from problems.packages.icpc.sidecar import OF_GROUP, OF_JUDGING, OF_PROBLEM, OF_TEST, Changes, Sidecar
from problems.packages.schema import Case, Package


def with_differences(sidecar: Sidecar, wanted: Package, read: Package, tests: dict[str, Case]) -> Sidecar:
    """`tests` are those of `wanted` by their paths, which are their names in `read`."""
    pairs = list(zip(read.judging.groups, wanted.judging.groups, strict=False))
    names = {got.name: group.name for got, group in pairs}
    groups = {
        got.name: _changes(replace(got, needs=[names[name] for name in got.needs]), group, OF_GROUP)
        for got, group in pairs
    }
    changed_tests = {
        got.name: _changes(replace(got, group=names.get(got.group, "")), tests[got.name], OF_TEST)
        for got in read.tests
        if got.name in tests
    }
    found = {
        "problem": _changes(read, wanted, OF_PROBLEM),
        "judging": _changes(read.judging, wanted.judging, OF_JUDGING),
        "groups": {name: changes for name, changes in groups.items() if changes},
        "tests": {name: changes for name, changes in changed_tests.items() if changes},
        "copies": [got.name for got in read.tests if got.name not in tests],
        "order": [] if list(changed_tests) == list(tests) else list(tests),
    }
    return sidecar.model_copy(update=found)


def _changes(got: object, wanted: object, keys: tuple[str, ...]) -> Changes:
    values: dict[str, Any] = {key: to_jsonable_python(getattr(wanted, key)) for key in keys}
    return {key: value for key, value in values.items() if value != to_jsonable_python(getattr(got, key))}


def notes_on(sidecar: Sidecar, package: Package) -> list[str]:
    judging = package.judging
    of_groups = {key for changes in sidecar.groups.values() for key in changes}
    adding = {group.name for group in judging.groups if group.rule == "sum"}
    weights = {(test.group, test.weight) for test in package.tests if test.group in adding}
    speakers = [program for program in package.programs if program.role in ("checker", "interactor", "validator")]
    protocols = sorted({f"the {it.role}, which speaks {it.protocol}" for it in speakers if it.protocol != "icpc"})
    lost = {
        "They expect a whole program, not a function.": judging.signature,
        "They ignore white space within lines.": judging.comparison == "lines",
        "They accept a result only in the order of the answer.": judging.comparison.startswith("any_order"),
        "They put no hidden code around a submission.": any(it.before or it.after for it in judging.frames.values()),
        "They give every language the same time.": any(factor != 1 for factor in judging.time_factors.values()),
        "They give every group the problem's limits.": of_groups & {"time_limit_ms", "memory_limit_mb"},
        "They round each group's points to a whole number.": "points" in of_groups,
        "They take a group's worst test where it should be the best.": "rule" in of_groups,
        "They make groups depend on each other in another way.": "needs" in of_groups,
        "They weigh the tests of a group equally.": len(weights) > len(adding),
        "They run no checker after the interactor.": {"checker", "interactor"} <= {it.role for it in speakers},
        f"They cannot use {' or '.join(protocols)}.": protocols,
    }
    return [f"Other ICPC tools will judge this differently. {how}" for how, applies in lost.items() if applies]
