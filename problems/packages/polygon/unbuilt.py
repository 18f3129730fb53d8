"""What a standard Polygon package leaves out: the generated inputs, and the answers."""

import re
import shlex
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from problems.packages.polygon.cases import FILE, listed_tests, paths_of
from problems.packages.polygon.programs import read_program
from problems.packages.schema import Recipe, Source, Unbuilt
from problems.packages.sources import MAX_PROGRAMS
from problems.packages.tree import PackageError, Tree

MAX_COMMAND_CHARS = 10_000


def read_unbuilt(tree: Tree, root: Element, testset: Element) -> tuple[Unbuilt | None, list[Source]]:
    """With the generators that it takes."""
    executables = {
        PurePosixPath(source.get("path", "").replace("\\", "/")).stem: element
        for element in root.findall("files/executables/executable")[:MAX_PROGRAMS]
        for source in element.findall("source")
    }
    generators: dict[str, Source] = {}
    inputs, answers, lost = {}, set(), []
    for number, test in enumerate(listed_tests(tree, testset), 1):
        given, answer = paths_of(testset, number)
        if not (tree.get(given) and tree.get(answer)):  # an input that is built here may differ from Polygon's
            answers.add(str(number))
        if tree.get(given):
            continue
        if not (words := _words(test.get("cmd", ""), number)):
            lost.append(f"{given}: not in the package, and {FILE} has no command that generates it.")
            continue
        name = words[0] if words[0] in executables else PurePosixPath(words[0]).stem
        if name not in executables:
            raise PackageError(f"{FILE}: test {number} needs the generator {name[:80]}, which is not in the package.")
        if name not in generators:
            generators[name] = read_program(tree, executables[name], "generator", protocol="testlib")
        inputs[str(number)] = Recipe(generators[name].name, tuple(words[1:]), _files(test, number))
    if lost:
        raise PackageError(*lost)
    return Unbuilt(inputs, frozenset(answers)) if inputs or answers else None, list(generators.values())


def _words(command: str, number: int) -> list[str]:
    if len(command) > MAX_COMMAND_CHARS:
        raise PackageError(f"{FILE}: the command of test {number} is longer than {MAX_COMMAND_CHARS:,} characters.")
    try:
        return shlex.split(command)
    except ValueError as error:
        raise PackageError(f"{FILE}: the command of test {number} cannot be read ({error}).") from None


def _files(test: Element, number: int) -> tuple[str, ...]:
    if not (name := test.get("from-file", "").strip()):
        return ()
    if not re.fullmatch(r"\w[\w.-]{0,80}", name, re.ASCII):
        raise PackageError(f"{FILE}: from-file of test {number} must be a plain file name.")
    return (name, f"0{name}", f"00{name}") if name.isdecimal() else (name,)  # as Polygon's own scripts look for it
