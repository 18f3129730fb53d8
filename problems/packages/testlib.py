"""Programs that are built on testlib.h, which some judges provide and so their packages lack."""

import re
from dataclasses import replace

from problems.packages.schema import Package, Report, Source
from problems.packages.tree import File

HEADER = "testlib.h"
INCLUDE = re.compile(r'^([ \t]*+#[ \t]*+include[ \t]*+)["<]testlib\.h[">]', re.MULTILINE)
REGISTRATION = re.compile(r"\bregister(?:TestlibCmd|Interaction)\s*\(")
POINTS = re.compile(r"\bquitp\s*\(|\b_points\b")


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
    return replace(package, programs=programs)
