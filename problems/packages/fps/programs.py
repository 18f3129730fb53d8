"""An FPS item's checker or interactor, its templates and its solutions."""

import re

from problems.packages import exports
from problems.packages.fps.items import Item, Part
from problems.packages.rules import Frame
from problems.packages.schema import Report, Source
from problems.packages.sources import MAX_PROGRAMS
from problems.packages.testlib import uses_testlib
from problems.packages.tree import PackageError

REFEREES = ("interactor", "tpj", "spj")  # of several, HUSTOJ runs the first
FRAME_PARTS = {"template": "starter", "prepend": "before", "append": "after"}
SWAPPED_TESTLIB = re.compile(r"ouf\.init\(\s*argv\[3\]")


def _language(part: Part) -> str:
    return part.attributes.get("language", "").strip()[:40]


def read_referee(item: Item, place: str) -> Source | None:
    written = item.filled("solution", *FRAME_PARTS)
    if written and all(_language(part).upper().startswith("SQL") for part in written):
        raise PackageError(f"{place}: is an SQL problem, which cannot be judged here.")
    part = next((part for tag in REFEREES for part in item.filled(tag)), None)
    if part is None:
        return None
    if _language(part).lower() == "text":
        raise PackageError(f"{place}: is an objective or submit-answer problem, which cannot be judged here.")
    # Checkers that came from other judges are exported as spj too, but take their files in testlib's order.
    is_testlib = part.tag != "spj" or uses_testlib(part.text)
    protocol = "testlib" if is_testlib and not SWAPPED_TESTLIB.search(part.text) else "hustoj"
    role = "interactor" if part.tag == "interactor" else "checker"
    program = exports.program_of(f"{place}, {part.tag}", part.text, role, _language(part) or "C++", protocol=protocol)
    if program.language in ("c", "cpp") and "main" not in program.source:
        raise PackageError(f"{place}: its {part.tag} is not a program.")
    return program


def read_frames(item: Item) -> dict[str, Frame]:
    texts: dict[str, dict[str, str]] = {}
    for part in item.filled(*FRAME_PARTS):
        if language := exports.language_named(_language(part)):
            texts.setdefault(language, {}).setdefault(FRAME_PARTS[part.tag], part.text)
    return {language: Frame(**parts) for language, parts in texts.items()}


def read_solutions(item: Item, frames: dict[str, Frame], report: Report) -> list[Source]:
    solutions = []
    for number, part in enumerate(item.filled("solution")[:MAX_PROGRAMS], 1):
        with exports.skipping(report):
            name, source = f"solution {number}", part.text.strip("\n")
            frame = frames.get(exports.language_named(_language(part)) or "", Frame())
            # HUSTOJ exports a solution with the hidden code already around it.
            before, after = frame.before.strip(), frame.after.strip()
            if before or after:
                if not (source.strip().startswith(before) and source.strip().endswith(after)):
                    raise PackageError(f"{name}: was not written for the hidden code of {_language(part)}.")
                source = source.strip().removeprefix(before).removesuffix(after).strip("\n")
            solutions.append(exports.program_of(name, source, "solution", _language(part)))
    return solutions
