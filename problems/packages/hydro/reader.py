"""Hydro's export: a folder for each problem. Its testdata/ alone is read as well."""

from dataclasses import replace
from typing import Any

from problems.packages import exports
from problems.packages.editorials import read_editorial
from problems.packages.hydro.cases import DEFAULT_MEMORY_MB, DEFAULT_TIME_MS, read_cases
from problems.packages.hydro.config import Config, Metadata, read_config, read_metadata
from problems.packages.hydro.programs import read_comparison, read_other_programs
from problems.packages.hydro.statement import STATEMENT, read_statement
from problems.packages.rules import Group
from problems.packages.schema import Case, Format, Judging, Package, Report, Source, Statement
from problems.packages.tree import PackageError, Tree

ICPC_FOLDERS = {"data", "problem_statement", "statement", "submissions"}
DIFFICULTIES = {str(level): "easy" if level <= 3 else "medium" if level <= 6 else "hard" for level in range(1, 11)}


def _recognises(names: set[str]) -> bool:
    """The ICPC format has a problem.yaml too, but other folders."""
    if "problem.yaml" not in names:
        return "config.yaml" in names and not names & ICPC_FOLDERS and any(name.endswith(".in") for name in names)
    if "testdata" in names:
        return "data" not in names
    return not names & ICPC_FOLDERS and any(map(STATEMENT.fullmatch, names))


def problem_id(tree: Tree) -> str:
    return read_metadata(tree).pid


def _read(tree: Tree, report: Report) -> Package:
    folder = "testdata/" if tree.get("problem.yaml") else ""
    place = f"{folder}config.yaml"
    report.errors += [f"{path}: is a link to something that is not in the package." for path in tree.broken_links]
    if tree.get(f"{folder}config.ini") and not tree.get(place):
        raise PackageError(f"{folder}config.ini: is Vijos's old format. Save the settings again in Hydro.")
    metadata, statement = Metadata(), Statement()
    samples: list[Case] = []
    with report.collecting():
        metadata = read_metadata(tree)
    config = read_config(tree.get(place) or tree.get(f"{folder}config.yml"), report.errors)
    with report.collecting():
        statement, samples = read_statement(tree, metadata, config.type == "interactive", report)
    folder = folder.rstrip("/")
    comparison: dict[str, Any] = {}
    programs: list[Source] = []
    with report.collecting():
        comparison, programs = read_comparison(tree, folder, config, place)
    tests, groups = read_cases(tree, folder, config, place, report)
    return Package(
        metadata.title,
        statement,
        replace(_judging(config, tests, groups, place, report), **comparison),
        exports.with_shares(samples + tests, next(iter(programs), None)),
        programs + read_other_programs(tree, folder, config, place, report),
        difficulty=DIFFICULTIES.get(metadata.difficulty, ""),
        keywords=metadata.tag,
        editorial=_editorial(tree, report),
    )


def _editorial(tree: Tree, report: Report) -> str:
    """Hydro keeps any number of written solutions for a problem."""
    files = [file for name, file in tree.under("solution").items() if name.lower().endswith(".md")]
    if len(files) > 1:
        report.notes.append(f"{files[0].path}: is taken as the editorial, and the others beside it are left out.")
    return read_editorial(tree, files[0] if files else None, report)


def _judging(config: Config, tests: list[Case], groups: list[Group], place: str, report: Report) -> Judging:
    # The problem gets the highest limits, for the samples run under them. Only a group with lower ones keeps its own.
    time_ms = max((group.time_limit_ms or 0 for group in groups), default=DEFAULT_TIME_MS)
    memory_mb = max((group.memory_limit_mb or 0 for group in groups), default=DEFAULT_MEMORY_MB)
    groups = [replace(group, time_limit_ms=None) if group.time_limit_ms == time_ms else group for group in groups]
    groups = [replace(it, memory_limit_mb=None) if it.memory_limit_mb == memory_mb else it for it in groups]
    factors: dict[str, float] = {}
    for name, rate in config.time_limit_rate.items():
        if language := exports.language_named(name):
            factors[language] = max(rate, factors.get(language, 0))
    languages = list(dict.fromkeys(filter(None, map(exports.language_named, config.langs))))
    if config.langs and not languages:
        report.errors.append(f"{place}: none of its languages ({', '.join(config.langs)}) is judged here.")
    return Judging(
        time_ms,
        memory_mb,
        exports.output_limit_mb(tests),
        case_sensitive=True,
        groups=groups,
        time_factors=factors,
        languages=languages,
    )


HYDRO = Format(_recognises, _read)
