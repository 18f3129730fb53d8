"""Pair the inputs and answers below data/."""

import posixpath
from collections import defaultdict

from problems.packages.schema import Case, Report
from problems.packages.tree import File, Tree


def read_cases(tree: Tree, is_interactive: bool, report: Report) -> list[Case]:
    by_name: dict[str, dict[str, File]] = defaultdict(dict)
    left_out, with_files = set(), set()
    for path, file in tree.under("data").items():
        name, suffix = posixpath.splitext(path)
        top, _, rest = name.partition("/")
        if ".files/" in path and top.lower() in ("sample", "secret"):
            with_files.add(path.partition(".files/")[0])
            continue
        if suffix.lower() not in (".in", ".ans", ".out"):
            continue
        if not rest:
            report.errors.append(f"{file.path}: tests belong in data/sample or data/secret.")
        elif top.lower() not in ("sample", "secret"):
            left_out.add(top)
        elif (twin := by_name[f"{top.lower()}/{rest}"].setdefault(suffix.lower(), file)) is not file:
            report.errors.append(f"{file.path}: differs from {twin.path} only in letter case.")
    report.errors += [f"data/{name}.files: tests with input files cannot be judged." for name in sorted(with_files)]
    report.notes += [
        f"data/{top}: skipped, as tests are only in data/sample and data/secret." for top in sorted(left_out)
    ]

    cases = []
    for name in sorted(by_name, key=lambda name: name.split("/")):  # the format's order: 10 comes before 2
        given, answer = by_name[name].get(".in"), by_name[name].get(".ans") or by_name[name].get(".out")
        if given and is_interactive:
            answer = answer or File.of(f"data/{name}.ans", b"")
        if given and answer:
            cases.append(Case(name, name.startswith("sample/"), given, answer))
        elif given:
            report.errors.append(f"{given.path}: has no answer (.ans) beside it.")
        elif answer:
            report.errors.append(f"{answer.path}: has no input (.in) beside it.")
    if not any(name.startswith("secret/") for name in by_name):
        report.errors.append("data/secret: there are no tests (.in and .ans files).")
    return cases
