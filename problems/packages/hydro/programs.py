"""How a Hydro problem's output is judged, and the programs that come with it."""

import posixpath
from typing import Any

from problems.packages import exports
from problems.packages.hydro.config import Config, Program
from problems.packages.schema import Report, Source
from problems.packages.sources import MAX_PROGRAMS
from problems.packages.tree import PackageError, Tree

PROTOCOLS = {"testlib": "testlib", "kattis": "icpc", "hustoj": "hustoj", "qduoj": "qingdaou"}
COMPARISONS = {"default": "lines", "strict": "exact"}
# Hydro brings testlib's stock checkers itself, and a package only names them.
STOCK_CHECKERS: dict[str, dict[str, Any]] = {
    **{name: {} for name in ("wcmp", "ncmp", "icmp", "hcmp")},
    **{name: {"case_sensitive": False} for name in ("yesno", "nyesno")},
    **{f"rcmp{n}": {"absolute_tolerance": 10**-n, "relative_tolerance": 10**-n} for n in (4, 6, 9)},
}


def read_comparison(tree: Tree, folder: str, config: Config, place: str) -> tuple[dict[str, Any], list[Source]]:
    """Fields of `Judging`, and the program that they call for."""
    if config.type == "interactive":
        return {"comparison": "interactor"}, [_referee(tree, folder, config.interactor, "interactor", "testlib", place)]
    kind = config.checker_type.lower()
    if kind in COMPARISONS:
        return {"comparison": COMPARISONS[kind]}, []
    if kind not in PROTOCOLS:
        raise PackageError(f"{place}: checkers of the type {kind} cannot be run here.")
    if kind == "testlib" and config.checker and config.checker.file in STOCK_CHECKERS:
        return {"comparison": "tokens", **STOCK_CHECKERS[config.checker.file]}, []
    return {"comparison": "checker"}, [_referee(tree, folder, config.checker, "checker", PROTOCOLS[kind], place)]


def read_other_programs(tree: Tree, folder: str, config: Config, place: str, report: Report) -> list[Source]:
    programs = []
    if config.validator:
        with exports.skipping(report):
            programs.append(_program(tree, folder, config.validator, "validator", "testlib", place))
    for file in list(tree.under("std").values())[:MAX_PROGRAMS]:
        with exports.skipping(report):
            programs.append(exports.program_in(tree, file, "solution"))
    return programs


def _referee(tree: Tree, folder: str, named: Program | None, role: str, protocol: str, place: str) -> Source:
    if named is None:
        raise PackageError(f"{place}: names no {role}.")
    return _program(tree, folder, named, role, protocol, place)


def _program(tree: Tree, folder: str, named: Program, role: str, protocol: str, place: str) -> Source:
    path = posixpath.join(folder, named.file if "." in named.file else f"{named.file}.cpp")
    if (file := tree.get(path)) is None:
        raise PackageError(f"{place}: the {role} {path} is not in the package.")
    return exports.program_in(tree, file, role, "" if named.lang == "auto" else named.lang, protocol=protocol)
