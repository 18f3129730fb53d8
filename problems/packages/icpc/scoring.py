"""A scoring problem's groups."""

from collections.abc import Sequence
from dataclasses import replace

from problems.packages.icpc.aggregation import aggregated_shares
from problems.packages.icpc.grader import graded_shares
from problems.packages.icpc.metadata import Metadata
from problems.packages.icpc.settings import GRADER_KEYS, GROUP_KEYS, Settings
from problems.packages.icpc.shares import Share
from problems.packages.rules import Group
from problems.packages.schema import Case, Report, Source
from problems.packages.tree import PackageError


def read_groups(
    tests: list[Case], programs: Sequence[Source], settings: Settings, metadata: Metadata, report: Report
) -> tuple[list[Case], list[Group]]:
    """Return the tests, each in its group, and the groups."""
    names = [test.name for test in tests]
    if "scoring" not in metadata.traits or not any(name.startswith("secret/") for name in names):
        return tests, []
    if (metadata.grading | metadata.scoring).get("objective", "max").lower() != "max":
        raise PackageError("problem.yaml: problems whose objective is the lowest score cannot be judged.")
    keys = {key for own in settings.of_folders.values() for key, value in own.items() if value}
    # Packages in the 2023-07 draft are often still scored by the legacy grader.
    if keys & GROUP_KEYS or not (metadata.is_legacy or keys & GRADER_KEYS):
        if both := keys & GRADER_KEYS - {"on_reject"}:
            raise PackageError(f"data: {min(both)} belongs to the legacy format, and cannot stand beside max_score.")
        shares = aggregated_shares(names, settings)
    else:
        referees = (program.source for program in programs if program.role in ("checker", "interactor"))
        scores = "score" in metadata.traits or (not metadata.is_legacy and any("score.txt" in it for it in referees))
        shares = graded_shares(names, settings, metadata.grading | metadata.scoring, scores, report)

    grouped = {name for share in shares for name in share.tests}
    needed = {name for share in shares for name in share.needs}
    # Samples get a group only where they must: to be needed, or because one of them is hidden.
    if "sample" in needed or any(test.name not in grouped and not test.is_sample for test in tests):
        loose = [name for name in names if name not in grouped]
        shares = [Share("sample", loose, 0), *shares] if loose else shares
    group_of = {name: _shown(share.name) for share in shares for name in share.tests}
    groups = [Group(_shown(it.name), it.points, it.rule, [_shown(name) for name in it.needs]) for it in shares]
    return [replace(test, group=group_of.get(test.name, "")) for test in tests], groups


def _shown(name: str) -> str:
    short = name.removeprefix("secret/")
    return name if short.partition("/")[0] == "sample" else short
