"""assay.yaml: what the format cannot say. It holds only differences, so that edits to the other files take effect."""

import posixpath
from dataclasses import replace
from functools import cache
from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError

from problems.packages.attachments import MAX_ATTACHMENTS, Attachments
from problems.packages.icpc.statement import addresses_in, public_files
from problems.packages.rules import STRICT
from problems.packages.schema import Package, Source, Statement
from problems.packages.sources import MAX_HEADER_BYTES, MAX_PROGRAMS
from problems.packages.text import storable
from problems.packages.tree import File, PackageError, Tree
from problems.packages.yaml_file import read_typed_yaml

NAME = "assay.yaml"
MAX_SIDECAR_BYTES = 16 << 20
MAX_LISTED_PROGRAMS = 4 * MAX_PROGRAMS
# The fields that may be changed.
OF_PROBLEM = ("title", "credit", "difficulty")
OF_JUDGING = (
    *("comparison", "case_sensitive", "absolute_tolerance", "relative_tolerance", "stop_at_failure"),
    *("time_factors", "frames", "signature", "languages"),
)
OF_GROUP = ("name", "points", "rule", "needs", "time_limit_ms", "memory_limit_mb")
OF_TEST = ("name", "is_sample", "group", "weight", "checker_args", "validator_args")
OF_PROGRAM = ("role", "name", "language", "expected_verdict", "protocol")

Changes = dict[str, Any]


class Sidecar(BaseModel):
    model_config = STRICT

    python: Literal["python", "pypy"] = "pypy"  # for solutions: juries set their limits for PyPy
    problem: Changes = {}
    judging: Changes = {}
    groups: dict[str, Changes] = {}
    tests: dict[str, Changes] = {}  # by their paths from data/
    copies: list[str] = []  # of samples, for other tools only
    order: list[str] = []
    # These are read byte for byte.
    statement: str = ""
    editorial: str = ""
    attachments: dict[str, str] = {}  # each path's name
    programs: dict[str, Changes] = {}  # by the paths of their sources, from which `files` are named


def read_sidecar(tree: Tree) -> Sidecar:
    file = tree.get(NAME)
    try:
        return Sidecar.model_validate(read_typed_yaml(file, MAX_SIDECAR_BYTES) if file else {})
    except ValidationError as error:
        raise _refusal("", error) from error


def listed_statement(tree: Tree, sidecar: Sidecar) -> Statement | None:
    if (file := tree.get(sidecar.statement)) is None:
        return None
    markdown, finder = _exact_text(file), Attachments(tree, posixpath.dirname(file.path))
    listed = {name: found for path, name in sidecar.attachments.items() if (found := tree.get(path))}
    added = {*public_files(tree), *map(finder.find, addresses_in(markdown) - listed.keys())} - {*listed.values()}
    # A name in the statement must not make a test or a solution public, which it was not where it was exported.
    beside = (it for it in added if it and it is not file and it.path.startswith(("statement/", "attachments/")))
    attachments = {posixpath.basename(it.path): it for it in beside} | listed
    if len(attachments) > MAX_ATTACHMENTS:
        raise PackageError(f"{NAME}: a statement may have at most {MAX_ATTACHMENTS} files.")
    return Statement(markdown, attachments=attachments)


def listed_editorial(tree: Tree, sidecar: Sidecar) -> str:
    return _exact_text(file) if (file := tree.get(sidecar.editorial)) else ""


def listed_programs(tree: Tree, sidecar: Sidecar) -> tuple[list[Source], Tree]:
    """Return them, and the tree without their files. One whose source is gone was removed on purpose."""
    if len(sidecar.programs) > MAX_LISTED_PROGRAMS:
        raise PackageError(f"{NAME}: lists more than {MAX_LISTED_PROGRAMS:,} programs.")
    programs, taken = [], set()
    for path, changes in sidecar.programs.items():
        if (file := tree.get(path)) is None or file.path in taken:
            continue
        fields, files = dict(changes), {}
        for name in _checked(list[str], fields.pop("files", []), f"{path}.files"):
            if (found := tree.get(posixpath.join(posixpath.dirname(path), name))) is None:
                raise PackageError(f"{NAME}: {path} has the file {name}, which is not in the package.")
            files[name] = found
        programs.append(_changed(Source("solution", "", "", _exact_text(file), files=files), fields, OF_PROGRAM, path))
        taken |= {it.path for it in (file, *files.values())}
    return programs, Tree({path: file for path, file in tree.files.items() if path not in taken}) if taken else tree


def with_changes(package: Package, sidecar: Sidecar) -> Package:
    renamed = {name: changes["name"] for name, changes in sidecar.groups.items() if "name" in changes}
    names = _checked(dict[str, str], renamed, "groups")
    groups = [
        _changed(replace(it, needs=[names.get(name, name) for name in it.needs]), changes, OF_GROUP, it.name)
        for it in package.judging.groups
        for changes in [sidecar.groups.get(it.name, {})]
    ]
    copies, positions = set(sidecar.copies), {name: position for position, name in enumerate(sidecar.order)}
    tests = [
        _changed(replace(it, group=names.get(it.group, it.group)), sidecar.tests.get(it.name, {}), OF_TEST, it.name)
        for it in sorted(package.tests, key=lambda test: positions.get(test.name, len(positions)))
        if it.name not in copies
    ]
    if package.tests and not tests:
        raise PackageError(f"{NAME}: calls every test a copy.")
    judging = _changed(replace(package.judging, groups=groups), sidecar.judging, OF_JUDGING, "judging")
    return _changed(replace(package, judging=judging, tests=tests), sidecar.problem, OF_PROBLEM, "problem")


def _exact_text(file: File) -> str:
    if file.size_bytes > MAX_HEADER_BYTES:
        raise PackageError(f"{file.path}: is larger than {MAX_HEADER_BYTES >> 10} KiB.")
    with file.open() as stream:
        content = stream.read()
    if (text := storable(content)).encode() != content:
        raise PackageError(f"{file.path}: is not UTF-8 text. Save it as UTF-8.")
    return text


def _changed(part: Any, changes: Changes, allowed: tuple[str, ...], place: str) -> Any:
    if unknown := changes.keys() - allowed:
        raise PackageError(f"{NAME}: {place} has the unknown key {min(unknown)}.")
    shapes = _shapes(part.__class__)
    return replace(part, **{key: _checked(shapes[key], value, f"{place}.{key}") for key, value in changes.items()})


@cache
def _shapes(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape, config=STRICT)


def _checked(shape: Any, value: Any, place: str) -> Any:
    try:
        return _adapter(shape).validate_python(value)
    except ValidationError as error:
        raise _refusal(place, error) from error


def _refusal(place: str, error: ValidationError) -> PackageError:
    faults = ((".".join(map(str, filter(None, [place, *it["loc"]]))), it["msg"]) for it in error.errors()[:20])
    return PackageError(*(f"{NAME}: {key[:200]}: {message}." for key, message in faults))
