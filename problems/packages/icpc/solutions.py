"""The authors' solutions, and the verdicts that each should get."""

import re
from collections import defaultdict
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

from problems.packages.exports import skipping
from problems.packages.icpc.judging import LANGUAGE_CODES
from problems.packages.icpc.metadata import words
from problems.packages.icpc.programs import Files, as_source, programs_in, read_program
from problems.packages.schema import Report, Source
from problems.packages.tree import PackageError, Tree
from problems.packages.yaml_file import read_yaml

MAX_PATTERNS = 2000
ORDER = ("AC", "PARTIAL", "WA", "TLE", "RE", "MLE", "OLE", "CE")
# The format has no verdict for memory: such a program counts as crashed.
SPELLINGS = {
    "AC": "accepted ac correct",
    "PARTIAL": "partially_accepted",
    "WA": "wrong_answer wa no_output",
    "TLE": "time_limit_exceeded tle time_limit timelimit",
    "RE MLE": "run_time_error runtime_error rte run_error",
    "MLE": "memory_limit_exceeded memory_limit mle",
    "OLE": "output_limit_exceeded output_limit",
    "CE": "compiler_error compile_error",
    "TLE RE MLE": "brute_force",
    "WA TLE RE MLE OLE": "rejected",
    "AC WA TLE RE MLE OLE": "mixed",
}
VERDICTS = {name: set(verdicts.split()) for verdicts, names in SPELLINGS.items() for name in names.split()}
EXPECTED_RESULTS = re.compile(r"@EXPECTED_RESULTS@:([\w, -]+)", re.IGNORECASE)

Rules = list[tuple[str, dict[str, Any]]]  # from submissions.yaml: a pattern, and what holds for its solutions


def read_solutions(tree: Tree, python: str, sets_time_limit: bool, report: Report) -> list[Source]:
    rules = _read_rules(tree)
    folders: dict[str, Files] = defaultdict(dict)
    for path, file in tree.under("submissions").items():
        if "/" in path:
            folder, _, inside = path.partition("/")
            folders[folder][inside] = file
    solutions, unlabelled = [], set()
    for folder in sorted(folders, key=lambda folder: folder.lower() != "accepted"):
        for name, files in programs_in(folders[folder], f"submissions/{folder}").items():
            path = f"{folder}/{name}"
            own = [(pattern, rule) for pattern, rule in rules if _matches(pattern, path)]
            with skipping(report):
                solution = _read(tree, path, files, own, python)
                verdicts = _verdicts(folder, solution.source, own)
                opts_out = any(str(rule.get("use_for_time_limit")).lower() == "false" for _, rule in own)
                if sets_time_limit and opts_out and verdicts == {"AC"}:
                    raise PackageError(f"submissions/{path}: is not to set the time limit, as a reference would.")
                if verdicts:
                    solutions.append(replace(solution, expected_verdict=" ".join(sorted(verdicts, key=ORDER.index))))
                else:
                    unlabelled.add(folder)
    report.notes += [
        f"submissions/{name}: skipped, as the folder's name is not a verdict." for name in sorted(unlabelled)
    ]
    # The first reference is the one that answers new inputs and is mutated, and a brute force suits neither.
    return sorted(solutions, key=lambda it: it.name.rpartition("/")[2].startswith("brute_force"))


def _read(tree: Tree, path: str, files: Files, rules: Rules, python: str) -> Source:
    said = {key: str(value) for _, rule in rules for key, value in rule.items()}
    language = next((ours for ours, code in LANGUAGE_CODES.items() if code == said.get("language")), None)
    if "language" in said and language is None:
        raise PackageError(f"submissions/{path}: is not in a language that is judged here.")
    code = read_program(tree, f"submissions/{path}", files, language, said.get("entrypoint", ""))
    return as_source("solution", path, replace(code, language=python) if code.language == "python" else code)


def _verdicts(folder: str, source: str, rules: Rules) -> set[str]:
    """Those that its first failed test may have, and AC if it may fail none."""
    if (comment := EXPECTED_RESULTS.search(source)) and (verdicts := _named(comment[1])):
        return verdicts
    parts = [rule for _, rule in rules] + [it for _, rule in rules for it in rule.values() if isinstance(it, dict)]
    verdicts = _named(folder)
    restated = any(pattern == folder and rule.keys() & {"permitted", "required"} for pattern, rule in rules)
    if restated or (not verdicts and any(part.keys() & {"permitted", "required"} for part in parts)):
        verdicts = VERDICTS["mixed"] - {"OLE"}
    for _, rule in rules:
        verdicts &= _named(rule["permitted"]) | {"PARTIAL"} if "permitted" in rule else verdicts
    if any("AC" not in _named(part["required"]) for part in parts if "required" in part):
        verdicts -= {"AC"}
    return verdicts


def _named(written: Any) -> set[str]:
    return {verdict for word in words(written) for verdict in VERDICTS.get(word.replace("-", "_"), ())}


def _read_rules(tree: Tree) -> Rules:
    file = tree.get("submissions/submissions.yaml")
    written = read_yaml(file, as_written=True) if file else {}
    todo, rules = [(pattern, rule) for pattern, rule in written.items() if isinstance(rule, dict)][::-1], []
    while todo:
        pattern, rule = todo.pop()
        if braces := re.search(r"\{([^{}]*)\}", pattern):
            before, after = pattern[: braces.start()], pattern[braces.end() :]
            todo += [(before + choice + after, rule) for choice in braces[1].split(",", MAX_PATTERNS)]
        else:
            rules.append((pattern.strip("/"), rule))
        if len(todo) + len(rules) > MAX_PATTERNS or len(pattern) > 500:
            raise PackageError(f"submissions/submissions.yaml: has more than {MAX_PATTERNS:,} patterns, or a long one.")
    return rules


def _matches(pattern: str, path: str) -> bool:
    wanted, parts = pattern.split("/"), path.split("/")
    return len(wanted) <= len(parts) and all(map(fnmatchcase, parts, wanted))
