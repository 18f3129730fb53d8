"""Hydro's subtasks and cases, as groups and tests."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from problems.packages import exports
from problems.packages.hydro.config import Config, ListedCase, Subtask
from problems.packages.pairing import pair_up
from problems.packages.rules import Group
from problems.packages.schema import Case, Report
from problems.packages.tree import File, PackageError, Tree

DEFAULT_TIME_MS, DEFAULT_MEMORY_MB = 1000, 256
IN_A_SUBTASK = re.compile(r"(?<![0-9])([0-9]{1,9})[-_][0-9]+\Z")


def read_cases(tree: Tree, folder: str, config: Config, place: str, report: Report) -> tuple[list[Case], list[Group]]:
    """Every group comes with its limits."""
    subtasks = [Subtask(type="sum", cases=config.cases)] if config.cases else config.subtasks
    if not any(subtask.cases for subtask in subtasks):
        subtasks = _by_file_names(tree, folder, config, report)
    numbered = {index if it.id is None else it.id: it for index, it in enumerate(subtasks, 1)}
    if len(numbered) < len(subtasks):
        raise PackageError(f"{place}: two subtasks have the same id.")
    tests: list[Case] = []
    parts: dict[int, list[Group]] = defaultdict(list)
    numbered = dict(sorted(numbered.items()))
    for (number, subtask), points in zip(
        numbered.items(), _shares(100, [it.score for it in numbered.values()]), strict=True
    ):
        with report.collecting():
            for group, cases in _groups(str(number), subtask, points, config, place, report):
                parts[number].append(group)
                tests += [_test(tree, folder, case, weight, group, report) for case, weight in cases]
    groups = [
        replace(group, needs=[it.name for need in numbered[number].needs for it in parts.get(need, ())])
        for number in parts
        for group in parts[number]
    ]
    groups = exports.needed_first(groups, place)
    position = {group.name: index for index, group in enumerate(groups)}
    return sorted(tests, key=lambda test: position[test.group]), groups


def _by_file_names(tree: Tree, folder: str, config: Config, report: Report) -> list[Subtask]:
    files = (tree.under(folder) if folder else tree.files).values()
    needs_no_answer = config.type == "interactive" or config.checker_type == "qduoj"
    pairs, errors = pair_up(
        ((_as_input(tree, file.path), file) for file in files), exports.NOTHING if needs_no_answer else None
    )
    report.errors += errors if pairs or errors else [f"{folder or 'config.yaml'}: there are no tests."]
    subtasks = {it.id: it.model_copy(update={"cases": []}) for it in config.subtasks if it.id}
    for pair in pairs:
        found = IN_A_SUBTASK.search(pair.name)
        number = int(found[1]) if found else 1
        subtask = subtasks.setdefault(number, Subtask(id=number, type="min" if found else "sum"))
        given, answer = (file.path[len(folder) :].lstrip("/") for file in (pair.input, pair.answer))
        subtask.cases.append(ListedCase(input=given, output=answer))
    return list(subtasks.values())


def _as_input(tree: Tree, path: str) -> str:
    """Hydro also takes 1.txt for the input of 1.out."""
    stem = path.removesuffix(".txt")
    is_answered = stem != path and (tree.get(f"{stem}.out") or tree.get(f"{stem}.ans"))
    return f"{stem}.in" if is_answered and not tree.get(f"{stem}.in") else path


def _shares(total: float, stated: Sequence[float]) -> list[float]:
    """What is left of the total is split in whole points over those that state none. The last get the remainder."""
    unstated = [index for index, score in enumerate(stated) if not score]
    each, extra = divmod(max(total - sum(stated), 0), len(unstated) or 1)
    shares = list(stated)
    for rank, index in enumerate(reversed(unstated)):
        shares[index] = each + (rank < extra)
    return shares


def _groups(
    name: str, subtask: Subtask, points: float, config: Config, place: str, report: Report
) -> Iterator[tuple[Group, list[tuple[ListedCase, float]]]]:
    if not subtask.cases:
        raise PackageError(f"{place}: subtask {name} has no cases.")
    stated = [case.score for case in subtask.cases]
    scores = _shares(points, stated) if subtask.type == "sum" else [score or points for score in stated]
    if subtask.type == "sum" and points and not any(stated) and not all(scores):
        scores = [points / len(scores)] * len(scores)  # or a program could fail a test and still be accepted
    by_limits = defaultdict(list)
    for case, score in zip(subtask.cases, scores, strict=True):
        time_ms = case.time or subtask.time or config.time or DEFAULT_TIME_MS
        by_limits[time_ms, case.memory or subtask.memory or config.memory or DEFAULT_MEMORY_MB].append((case, score))
    if subtask.type != "sum" and len(by_limits) > 1:
        raise PackageError(f"{place}: the cases of subtask {name} have different limits, which cannot be judged here.")
    if subtask.type == "max" and len(set(scores)) > 1:
        raise PackageError(f"{place}: the cases of subtask {name} have different scores, which cannot be judged here.")
    for number, ((time_ms, memory_mb), cases) in enumerate(by_limits.items(), 1):
        worth = {"sum": sum(score for _, score in cases), "min": min(points, *scores), "max": scores[0]}[subtask.type]
        limits = exports.time_limit_ms(time_ms, place, report), exports.memory_limit_mb(memory_mb, place, report)
        yield Group(name if len(by_limits) == 1 else f"{name}.{number}", worth, subtask.type, (), *limits), cases


def _test(tree: Tree, folder: str, case: ListedCase, score: float, group: Group, report: Report) -> Case:
    def file(name: str) -> File:
        if name in ("", "/dev/null"):
            return exports.NOTHING
        if (found := tree.get(path := posixpath.join(folder, name))) is None:
            report.errors.append(f"{path}: is listed in config.yaml, but is not in the package.")
        return found or exports.NOTHING

    name = posixpath.splitext(case.input or case.output)[0]
    return Case(name, False, file(case.input), file(case.output), group.name, score if group.rule == "sum" else 1)
