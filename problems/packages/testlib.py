"""Programs that are built on testlib.h, which some judges provide and so their packages lack."""

import re
from dataclasses import replace

from problems.packages.schema import Package, Report, Source
from problems.packages.sources import MAX_HEADER_BYTES
from problems.packages.tree import File

HEADER = "testlib.h"
INCLUDE = re.compile(r'^([ \t]*+#[ \t]*+include[ \t]*+)["<]testlib\.h[">]', re.MULTILINE)
REGISTRATION = re.compile(r"\bregister(?:TestlibCmd|Interaction)\s*\(")
POINTS = re.compile(r"\bquitp\s*\(|\b_points\b")
OK_EXIT_CODE = re.compile(r"^[ \t]*+#[ \t]*+define[ \t]++OK_EXIT_CODE[ \t]++(\w+)", re.MULTILINE)


def uses_testlib(source: str) -> bool:
    return bool(REGISTRATION.search(source))


def gives_points(program: Source) -> bool:
    own = program.source.rpartition("#endif")[2] if "_TESTLIB_H_" in program.source else program.source
    return bool(POINTS.search(own))


def with_testlib(package: Package, header: File | None, report: Report) -> Package:
    """`header` is the one that lies nearest to the package, in the same zip or folder."""
    programs = []
    for program in package.programs:
        has_it = any(path.lower().endswith(HEADER) for path in program.files)
        if program.protocol == "icpc" or has_it or not INCLUDE.search(program.source):
            programs.append(program)
        elif header:
            source = INCLUDE.sub(rf'\1"{HEADER}"', program.source)
            programs.append(replace(program, source=source, files={**program.files, HEADER: header}))
        else:
            messages = report.notes if program.role == "validator" else report.errors
            messages.append(
                f"{program.name}: the {program.role} cannot be used without {HEADER}. Get that from "
                "github.com/MikeMirzayanov/testlib, put it at the top of the zip or folder that you import, "
                "and import again."
            )
    return _with_true_protocols(replace(package, programs=programs), report)


def _with_true_protocols(package: Package, report: Report) -> Package:
    """DOMjudge's edition of testlib.h makes a referee speak the ICPC protocol. A validator still ends with 0."""
    referees = [program for program in package.programs if program.role in ("checker", "interactor")]
    if not (patched := [it for it in referees if it.protocol != "icpc" and _is_for_domjudge(it)]):
        return package
    if len(referees) > 1 and any(program.role == "interactor" for program in patched):
        report.errors.append(
            f"{HEADER}: is DOMjudge's edition, with which the interactor writes nothing for the checker to judge. "
            "Replace it with that from github.com/MikeMirzayanov/testlib."
        )
    programs = [replace(it, protocol="icpc") if it in patched else it for it in package.programs]
    # The arguments told how to read testlib's points, and would now reach the program.
    return replace(package, programs=programs, tests=[replace(test, checker_args="") for test in package.tests])


def _is_for_domjudge(program: Source) -> bool:
    headers = (file.text(MAX_HEADER_BYTES) for path, file in program.files.items() if path.lower().endswith(HEADER))
    codes = {code for text in (program.source, *headers) for code in OK_EXIT_CODE.findall(text)}
    return "42" in codes and "0" not in codes  # one with both needs a compiler flag to become DOMjudge's
