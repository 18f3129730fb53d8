"""The ICPC (Kattis) package format: legacy with DOMjudge's additions, 2023-07-draft and 2025-09."""

from dataclasses import replace

from problems.packages.icpc.cases import read_cases
from problems.packages.icpc.comparison import read_comparing
from problems.packages.icpc.constants import with_constants
from problems.packages.icpc.editorial import read_solution_folder
from problems.packages.icpc.examples import read_examples
from problems.packages.icpc.judging import REFUSED_FOLDERS, read_judging, read_time_limit_ms, time_rule, validator_role
from problems.packages.icpc.metadata import read_domjudge_settings, read_metadata
from problems.packages.icpc.programs import read_generators, read_referee, read_validators, with_validator_args
from problems.packages.icpc.scoring import read_groups
from problems.packages.icpc.settings import Settings, arguments
from problems.packages.icpc.sidecar import (
    NAME,
    Sidecar,
    listed_editorial,
    listed_programs,
    listed_statement,
    read_sidecar,
    with_changes,
)
from problems.packages.icpc.solutions import read_solutions
from problems.packages.icpc.statement import read_statement
from problems.packages.schema import Format, Package, Report, Source, Statement
from problems.packages.tree import Tree

# With a file missing from one of these, verdicts could be wrong.
DECIDE_VERDICTS = {
    *("data", "problem.yaml", ".timelimit", "domjudge-problem.ini", NAME),
    *("output_validator", "output_validators", *REFUSED_FOLDERS),
}
NO_TIME_LIMIT = ".timelimit: there is no time limit, and no accepted solution to derive one from. Give it in seconds."


def _recognises(names: set[str]) -> bool:
    return (
        bool(names & {"problem.yaml", "problem.yml", "domjudge-problem.ini"}) or {"data", "problem_statement"} <= names
    )


def _read(tree: Tree, report: Report) -> Package:
    sidecar = Sidecar()
    with report.collecting():
        sidecar = read_sidecar(tree)
    return read_package(tree, sidecar, report)


def read_package(tree: Tree, sidecar: Sidecar, report: Report) -> Package:
    metadata = read_metadata(tree, report)
    is_readable = not report.errors
    # Faults that follow from a misread problem.yaml would only mislead.
    by_metadata = report if is_readable else Report()
    for path in tree.broken_links:
        messages = report.errors if path.partition("/")[0].lower() in DECIDE_VERDICTS else report.notes
        messages.append(f"{path}: is a link to something that is not in the package.")
    if metadata.embargo_until:
        report.notes.append(
            f"problem.yaml: its authors ask that it is not made public before {metadata.embargo_until}."
        )
    ini, examples, statement, editorial = {}, {}, Statement(), ""
    if is_readable:
        with report.collecting():
            tree = with_constants(tree)
    with report.collecting():
        ini = read_domjudge_settings(tree)
    role = validator_role(tree, metadata, ini, by_metadata)
    with report.collecting():
        examples = read_examples(tree, role)
    with report.collecting():
        statement = listed_statement(tree, sidecar) or read_statement(tree, "".join(examples.values()), report)
    with report.collecting():
        editorial = listed_editorial(tree, sidecar) or read_solution_folder(tree, report)

    judging, lacks_limit = read_judging(tree, metadata, report), False
    with report.collecting():
        judging = replace(judging, time_limit_ms=read_time_limit_ms(tree, metadata, ini, report))
        lacks_limit = not judging.time_limit_ms
    programs = _read_programs(tree, sidecar, role, lacks_limit, report)
    if lacks_limit and not any(it.role == "solution" and it.expected_verdict == "AC" for it in programs):
        report.errors.append(NO_TIME_LIMIT)

    settings = Settings(tree, metadata, by_metadata)
    tests = read_cases(tree, role == "interactor", report)
    if role != "interactor":  # whose samples are never shown as they are
        tests = [replace(test, is_sample=False) if test.name in examples else test for test in tests]
    tests, programs = with_validator_args(tests, programs, settings, report)
    flags = arguments(metadata.validator_flags or ini.get("special_compare_args", ""))
    comparing = read_comparing(role, flags, tests, settings, report)
    tests, judging = comparing.tests, replace(judging, **comparing.fields)
    with report.collecting():
        tests, groups = read_groups(tests, programs, settings, metadata, report)
        judging = replace(judging, groups=groups)
    package = Package(
        title=metadata.title or statement.title or ini.get("name", ""),
        statement=statement,
        judging=judging,
        tests=tests,
        programs=programs + comparing.programs,
        credit=metadata.credit,
        difficulty=metadata.difficulty.lower(),
        keywords=metadata.keyword_list,
        time_rule=time_rule(metadata) if lacks_limit else None,
        editorial=editorial,
    )
    with report.collecting():
        return with_changes(package, sidecar)
    return package


def _read_programs(tree: Tree, sidecar: Sidecar, role: str, lacks_limit: bool, report: Report) -> list[Source]:
    programs: list[Source] = []
    with report.collecting():
        programs, tree = listed_programs(tree, sidecar)
    with report.collecting():
        programs += read_solutions(tree, sidecar.python, lacks_limit, report)
    with report.collecting():
        programs += read_validators(tree, report) + read_generators(tree, report)
    if role and not any(program.role == role for program in programs):
        with report.collecting():
            programs += read_referee(tree, role)
    return programs


ICPC = Format(_recognises, _read)
