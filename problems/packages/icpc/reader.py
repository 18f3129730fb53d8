"""The legacy ICPC (Kattis) package format, with DOMjudge's additions."""

from problems.packages.icpc.cases import read_cases
from problems.packages.icpc.judging import UNSUPPORTED_FOLDERS, read_judging
from problems.packages.icpc.metadata import read_domjudge_settings, read_metadata
from problems.packages.icpc.programs import read_programs
from problems.packages.icpc.statement import read_statement
from problems.packages.schema import Format, Package, Report, Statement
from problems.packages.tree import PackageError, Tree

# With a file missing from one of these, verdicts could be wrong.
DECIDE_VERDICTS = {"data", "problem.yaml", ".timelimit", "domjudge-problem.ini", *UNSUPPORTED_FOLDERS}


def _recognises(names: set[str]) -> bool:
    return (
        bool(names & {"problem.yaml", "problem.yml", "domjudge-problem.ini"}) or {"data", "problem_statement"} <= names
    )


def _read(tree: Tree, report: Report) -> Package:
    for path in tree.broken_links:
        messages = report.errors if path.partition("/")[0].lower() in DECIDE_VERDICTS else report.notes
        messages.append(f"{path}: is a link to something that is not in the package.")
    metadata = read_metadata(tree, report)
    if (version := metadata.problem_format_version).lower() not in ("legacy", "legacy-icpc"):
        report.errors.clear()  # they measure the package against the wrong format
        raise PackageError(f"problem.yaml: format version {version} cannot be read yet; only legacy can.")
    settings, statement = {}, Statement()
    with report.collecting():
        settings = read_domjudge_settings(tree)
    with report.collecting():
        statement = read_statement(tree, report)
    return Package(
        title=metadata.title or statement.title or settings.get("name", ""),
        statement=statement,
        judging=read_judging(tree, metadata, settings, report),
        tests=read_cases(tree, report),
        programs=read_programs(tree, report),
        credit=metadata.credit,
        difficulty=metadata.difficulty.lower(),
        keywords=metadata.keyword_list,
    )


ICPC_LEGACY = Format(_recognises, _read)
