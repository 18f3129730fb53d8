"""A Polygon testset's tests, groups and points."""

import re
import shlex
from collections import defaultdict
from dataclasses import replace
from xml.etree.ElementTree import Element

from problems.packages import exports
from problems.packages.rules import MAX_GROUPS, Group
from problems.packages.schema import Case
from problems.packages.tree import File, PackageError, Tree

FILE = "problem.xml"
UNGROUPED = "other tests"
POLICIES = ("complete-group", "each-test")


def number_in(text: str | None, what: str) -> float:
    if not re.fullmatch(r"[0-9]{1,15}(?:\.[0-9]*)?", (text or "").strip()):
        raise PackageError(f"{FILE}: {what} must be a number, and is {(text or 'missing')[:40]}.")
    return float(text or "")


def listed_tests(tree: Tree, testset: Element) -> list[Element]:
    listed = testset.findall("tests/test")
    count = int(number_in(testset.findtext("test-count"), "test-count"))
    if not listed and count <= len(tree.files):
        listed = [Element("test")] * count
    if count != len(listed) or not count:
        raise PackageError(f"{FILE}: test-count is {count}, and {len(listed)} tests are listed.")
    return listed


def read_cases(tree: Tree, testset: Element) -> tuple[list[Case], list[Group]]:
    """A file that the package lacks is empty here."""
    tests = []
    for number, test in enumerate(listed_tests(tree, testset), 1):
        given, answer = (tree.get(path) or File.of(path, b"") for path in paths_of(testset, number))
        group = test.get("group", "").strip()
        arguments = shlex.join(["--testset", testset.get("name", "tests"), *(["--group", group] if group else [])])
        points = number_in(test.get("points", "0"), f"the points of test {number}")
        is_sample = test.get("sample", "").lower() == "true"
        tests.append(Case(str(number), is_sample, given, answer, group, points, validator_args=arguments))
    return _grouped(tests, testset)


def paths_of(testset: Element, number: int) -> tuple[str, str]:
    return _path(testset, "input-path-pattern", number), _path(testset, "answer-path-pattern", number)


def _path(testset: Element, tag: str, number: int) -> str:
    pattern = (testset.findtext(tag) or "").strip().replace("\\", "/")
    if not re.fullmatch(r"[^%]{0,200}%0?[0-9]?d[^%]{0,200}", pattern):
        raise PackageError(f"{FILE}: {tag} must be a pattern such as tests/%02d.")
    return pattern % number


def _grouped(tests: list[Case], testset: Element) -> tuple[list[Case], list[Group]]:
    """Each test comes with its points as its weight."""
    declared = {group.get("name", "").strip(): group for group in testset.findall("groups/group")}
    tests = [it if it.group or (it.is_sample and not it.weight) else replace(it, group=UNGROUPED) for it in tests]
    points: dict[str, float] = defaultdict(float)
    for test in filter(lambda test: test.group, tests):
        points[test.group] += test.weight
    if len(points) > MAX_GROUPS:
        raise PackageError(f"{FILE}: has more than {MAX_GROUPS} groups.")
    groups = [_group(name, total, declared.get(name, Element("group"))) for name, total in points.items()]
    if not any(group.points for group in groups):  # the groups are only for the validator
        return [replace(test, group="", weight=1) for test in tests], []
    added_up = {group.name for group in groups if group.rule == "sum" and points[group.name]}
    tests = [test if test.group in added_up else replace(test, weight=1) for test in tests]
    return tests, exports.needed_first(groups, FILE)


def _group(name: str, points_of_tests: float, element: Element) -> Group:
    policy = element.get("points-policy", "each-test")
    if policy not in POLICIES:
        raise PackageError(f"{FILE}: the points policy {policy[:40]} of group {name} cannot be judged here.")
    stated = number_in(element.get("points", "0"), f"the points of group {name}")
    needs = [need.get("group", "").strip() for need in element.findall("dependencies/dependency")]
    if policy == "complete-group":
        return Group(name, stated or points_of_tests, "min", needs)
    return Group(name, points_of_tests or stated, "sum", needs)
