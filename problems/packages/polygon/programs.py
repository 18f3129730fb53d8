"""A Polygon package's checker, interactor, validators and solutions."""

from typing import Any
from xml.etree.ElementTree import Element

from problems.packages import exports
from problems.packages.polygon.cases import FILE
from problems.packages.schema import Report, Source
from problems.packages.sources import MAX_PROGRAMS
from problems.packages.tree import PackageError, Tree

VERDICTS = {
    "main": "AC",
    "accepted": "AC",
    "wrong-answer": "WA",
    "presentation-error": "WA",
    "time-limit-exceeded": "TLE",
    "memory-limit-exceeded": "MLE",
    "time-limit-exceeded-or-accepted": "TLE AC",
    "time-limit-exceeded-or-memory-limit-exceeded": "TLE MLE",
    "runtime-error": "RE",
    **dict.fromkeys(["rejected", "failed"], "WA TLE MLE OLE RE"),
}


def read_programs(tree: Tree, root: Element, report: Report) -> list[Source]:
    programs = []
    referees = [*root.findall("assets/interactor")[:1], *root.findall("assets/checker")[:1]]
    if not referees:
        report.errors.append(f"{FILE}: names no checker.")
    for element in referees:
        with report.collecting():
            if (kind := element.get("type", "testlib")) != "testlib":
                raise PackageError(f"{FILE}: a {element.tag} of the type {kind[:40]} cannot be run here.")
            program = read_program(tree, element, element.tag, protocol="testlib")
            if program.language == "java" and "ru.ifmo.testlib" in program.source:
                raise PackageError(f"{program.name}: needs testlib4j, which cannot be run here.")
            programs.append(program)
    for element in [*root.findall("assets/validators/validator"), *root.findall("assets/validator")][:MAX_PROGRAMS]:
        with exports.skipping(report):
            programs.append(read_program(tree, element, "validator", protocol="testlib"))
    solutions = root.findall("assets/solutions/solution")[:MAX_PROGRAMS]
    for element in sorted(solutions, key=lambda solution: solution.get("tag") != "main"):
        with exports.skipping(report):
            if (tag := element.get("tag", "")) not in VERDICTS:
                raise PackageError(f"{FILE}: a solution has the tag {tag[:40]}, which names no verdict.")
            programs.append(read_program(tree, element, "solution", expected_verdict=VERDICTS[tag]))
    return programs


def read_program(tree: Tree, element: Element, role: str, **fields: Any) -> Source:
    sources = [*element.findall("source"), *element.findall("copy")]
    paths = [source.get("path", "").replace("\\", "/") for source in sources]
    if (file := next(filter(None, map(tree.get, paths)), None)) is None:
        raise PackageError(f"{next(iter(paths), FILE)}: the {role}'s source is not in the package.")
    return exports.program_in(tree, file, role, sources[0].get("type", ""), **fields)
