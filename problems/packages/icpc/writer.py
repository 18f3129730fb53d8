"""Write a problem as a 2025-09 package."""

import math
import posixpath
import shlex
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from problems.packages.icpc import layout
from problems.packages.icpc.differences import notes_on, with_differences
from problems.packages.icpc.judging import LANGUAGE_CODES
from problems.packages.icpc.reader import read_package
from problems.packages.icpc.sidecar import NAME, OF_PROGRAM, Sidecar
from problems.packages.schema import Case, Judging, Package, Report
from problems.packages.tree import File, Tree
from problems.packages.yaml_file import yaml_bytes

STATEMENT = "statement/problem.en.md"
EDITORIAL = "solution/solution.en.md"
REFEREES = ("checker", "interactor")


@dataclass(frozen=True)
class Written:
    files: dict[str, File]
    notes: list[str]  # where other tools would judge it differently


def write_package(package: Package, uuid: str) -> Written:
    """No test is opened. Raises PackageError for a problem that is past the limits of a package."""
    judging, folders = package.judging, layout.group_folders(package)
    paths, copies = layout.place_tests(package.tests, folders)
    tests = dict(zip(paths, package.tests, strict=True))
    programs = dict(zip(layout.place_programs(package.programs, judging.comparison), package.programs, strict=True))
    sidecar = Sidecar(python="python", statement=STATEMENT, attachments=layout.place_attachments(package.statement))

    texts = {"problem.yaml": yaml_bytes(_metadata(package, uuid)), STATEMENT: package.statement.markdown.encode()}
    if package.editorial:
        texts[EDITORIAL], sidecar.editorial = package.editorial.encode(), EDITORIAL
    texts |= {f"data/{path}": yaml_bytes(it) for path, it in _settings(tests | copies, judging, folders).items() if it}
    texts |= {path: program.source.encode() for path, program in programs.items()}
    files = {path: File.of(path, content) for path, content in texts.items()}
    files |= {path: package.statement.attachments[name] for path, name in sidecar.attachments.items()}
    for path, program in programs.items():
        files |= {f"{posixpath.dirname(path)}/{name}": file for name, file in program.files.items()}
        sidecar.programs[path] = {key: getattr(program, key) for key in OF_PROGRAM}
        sidecar.programs[path] |= {"files": list(program.files)} if program.files else {}
    for path, test in (tests | copies).items():
        files |= {f"data/{path}.in": test.input, f"data/{path}.ans": test.answer}

    # Whatever does not survive being read again goes into the sidecar.
    report = Report()
    read = read_package(Tree(files), sidecar, report)
    sidecar = with_differences(sidecar, package, read, tests)
    files[NAME] = File.of(NAME, yaml_bytes(sidecar.model_dump(mode="json", exclude_defaults=True)))
    refusals = [f"An import will refuse this package. {error}" for error in report.errors]
    return Written(files, refusals + notes_on(sidecar, package))


def _metadata(package: Package, uuid: str) -> dict[str, Any]:
    judging = package.judging
    limits = {
        "time_limit": judging.time_limit_ms / 1000,
        "time_resolution": math.gcd(judging.time_limit_ms, 1000) / 1000,  # the limit must be a multiple of it
        "memory": judging.memory_limit_mb,
        "output": judging.output_limit_mb,
    }
    content = {
        "problem_format_version": "2025-09",
        "type": ["scoring" if judging.groups else "pass-fail", *["interactive"] * (judging.comparison == "interactor")],
        "name": package.title,
        "uuid": uuid,
        "source": package.credit,
        "limits": limits,
        "keywords": package.keywords,
        "languages": list(dict.fromkeys(LANGUAGE_CODES[it] for it in judging.languages if it in LANGUAGE_CODES)),
    }
    return {key: value for key, value in content.items() if value}


def _settings(tests: dict[str, Case], judging: Judging, folders: dict[str, str]) -> dict[str, dict[str, Any]]:
    """The YAML files below data/. Arguments that a folder's tests share are written once."""
    settings: dict[str, dict[str, Any]] = defaultdict(dict)
    is_refereed, flags = judging.comparison in REFEREES, _flags(judging)
    by_folder: dict[str, dict[str, dict[str, list[str]]]] = defaultdict(dict)
    for path, test in tests.items():
        args = {
            "input_validator_args": shlex.split(test.validator_args),
            "output_validator_args": shlex.split(test.checker_args) if is_refereed else flags,
        }
        folder = "sample" if path.startswith("sample/") else folders.get(test.group, "secret")
        by_folder[folder][path] = {key: value for key, value in args.items() if value}
    for folder, members in by_folder.items():
        first = next(iter(members.values()))
        if all(other == first for other in members.values()):
            settings[f"{folder}/test_group.yaml"] |= first
        else:
            settings |= {f"{path}.yaml": own for path, own in members.items()}

    needed = {name for group in judging.groups for name in group.needs}
    passed: set[str] = set()  # only a pass-fail group can be required
    for group in judging.groups:
        rule = "sum" if group.rule == "sum" else "min" if is_refereed and group.name not in needed else "pass-fail"
        own = {"max_score": round(group.points), "score_aggregation": rule}
        required = [folders[name] for name in group.needs if name in passed]
        settings[f"{folders[group.name]}/test_group.yaml"] |= own | ({"require_pass": required} if required else {})
        passed |= {group.name} if rule == "pass-fail" else set()
    if judging.groups:
        settings["secret/test_group.yaml"]["max_score"] = sum(round(group.points) for group in judging.groups)
    return settings


def _flags(judging: Judging) -> list[str]:
    flags = ["case_sensitive"] * judging.case_sensitive + ["space_change_sensitive"] * (judging.comparison == "exact")
    for name in ("absolute_tolerance", "relative_tolerance"):
        if (tolerance := getattr(judging, name)) is not None:
            flags += [f"float_{name}", repr(tolerance)]
    return flags
