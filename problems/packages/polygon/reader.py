"""A package from Polygon, the system in which Codeforces' problems are made."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from problems.packages import exports
from problems.packages.polygon.cases import FILE, number_in, read_cases
from problems.packages.polygon.programs import read_programs
from problems.packages.polygon.statement import read_statement, read_tutorial
from problems.packages.polygon.unbuilt import read_unbuilt
from problems.packages.rules import Group
from problems.packages.schema import Case, Format, Judging, Package, Report, Source, Statement
from problems.packages.testlib import gives_points
from problems.packages.tree import PackageError, Tree
from problems.packages.xml_file import read_xml


def _root(tree: Tree) -> Element:
    if (file := tree.get(FILE)) is None:
        raise PackageError(f"{FILE}: is not a file in the package.")
    return read_xml(file)


def _read(tree: Tree, report: Report) -> Package:
    root = _root(tree)
    testsets = {testset.get("name", ""): testset for testset in root.findall("judging/testset")}
    if (testset := testsets.pop("tests", None)) is None:
        raise PackageError(f"{FILE}: is neither FPS nor a Polygon problem with a testset called tests.")
    report.notes += [f"{FILE}: the testset {name} was left out. Only tests is judged." for name in testsets]
    is_interactive = root.find("assets/interactor") is not None
    programs = read_programs(tree, root, report)
    report.errors += [f"{FILE}: {feature} cannot be judged here." for feature in _unsupported(root, programs)]
    statement, time_ms, memory_mb = Statement(), 1000, 256
    tests: list[Case] = []
    groups: list[Group] = []
    unbuilt = None
    with report.collecting():
        statement = read_statement(tree, root, is_interactive, report)
    with report.collecting():
        tests, groups = read_cases(tree, testset)
        unbuilt, generators = read_unbuilt(tree, root, testset)
        programs += generators
    with report.collecting():
        time_ms = exports.time_limit_ms(number_in(testset.findtext("time-limit"), "time-limit"), FILE, report)
    with report.collecting():
        memory_bytes = number_in(testset.findtext("memory-limit"), "memory-limit")
        memory_mb = exports.memory_limit_mb(memory_bytes / (1 << 20), FILE, report)
    judging = Judging(
        time_ms, memory_mb, exports.output_limit_mb(tests), "interactor" if is_interactive else "checker", groups=groups
    )
    tags = [tag.get("value", "") for tag in root.findall("tags/tag")]
    tutorial = read_tutorial(tree, report)
    return Package(
        statement.title, statement, judging, tests, programs, keywords=tags, unbuilt=unbuilt, editorial=tutorial
    )


def _unsupported(root: Element, programs: list[Source]) -> Iterator[str]:
    for judging in root.findall("judging"):
        names = {judging.get("input-file", ""), judging.get("output-file", "")} - {"", "stdin", "stdout"}
        if names:
            yield f"file input and output ({', '.join(sorted(names))})"
        if judging.get("run-count", "1").strip() != "1":
            yield "a multi-pass problem (run-count)"
    if root.find("files/resources/file/assets/asset[@name='solution']") is not None:
        yield "a grader that is compiled with the student's program"
    in_percent = any("percent" in name and value == "true" for it in root.iter() for name, value in it.items())
    if in_percent and any(gives_points(program) for program in programs if program.role == "checker"):
        yield "a checker whose points are percentages"


POLYGON = Format(lambda names: FILE in names, _read)
