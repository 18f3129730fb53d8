"""See through `build` and `run` scripts that do no more than compile a program and start it. None is ever run."""

import posixpath
import re
from fnmatch import fnmatchcase

from problems.packages.sources import MAX_SOURCE_BYTES, language_of
from problems.packages.tree import File, PackageError

OWN_FOLDER = re.compile(r"""\$\(dirname (?:-- )?\$0\)|`dirname \$0`|\$\{0%/\*\}""")
IDLE_LINE = re.compile(r"(?:#.*|set -[a-z]+|cd \./?|chmod [\w+]+ [\w./ ]+)?")
COMPILE = re.compile(r"(?:exec )?(?P<compiler>cc|gcc|clang|c\+\+|g\+\+|clang\+\+) (?P<words>[\w+=.,*/ -]+)")
START = re.compile(r"(?:exec )?(?:(?P<python>(?:python|pypy)3?) )?(?:\./)?(?P<name>[\w.-]+) \$[@*]")
IDLE_OPTION = re.compile(
    r"-(?:[OWg].*|std=.*|D_FORTIFY_SOURCE.*|f(?:stack|PIE|PIC).*|I\.|lm|static|pipe|ansi|pedantic)"
)


def through_scripts(folder: str, files: dict[str, File]) -> tuple[str, dict[str, File]]:
    """Return the program's language, and its source files. For Python that is the one file which is started."""
    refusal = PackageError(f"{folder}: its build or run script does more than compile and start it, and is not run.")
    build, run = (files[name].text(MAX_SOURCE_BYTES) if name in files else "" for name in ("build", "run"))
    building, running = _commands(build), _commands(run)
    if re.match(r"#!.*(?:python|pypy)", run) and not building:
        return "python", {"run": files["run"]}
    started = START.fullmatch(running[0]) if len(running) == 1 else None
    if (running and not started) or len(building) > 1:
        raise refusal
    target = started["name"] if started else "run"
    if not building and target in files and language_of(target) == "python":
        return "python", {target: files[target]}
    compiled = COMPILE.fullmatch(building[0]) if building else None
    if compiled is None:
        raise refusal
    output = re.search(r"(?:^| )-o ?(\S+)", compiled["words"])
    if output is None or posixpath.normpath(output[1]) != target:
        raise refusal
    sources: dict[str, File] = {}
    for word in compiled["words"].replace(output[0], "").split():
        named = {name: file for name, file in files.items() if fnmatchcase(name, posixpath.normpath(word))}
        if not named and not IDLE_OPTION.fullmatch(word):
            raise refusal
        sources |= named
    is_c = "+" not in compiled["compiler"] and all(name.endswith(".c") for name in sources)
    return "c" if is_c else "cpp", sources


def _commands(script: str) -> list[str]:
    lines = (" ".join(line.split()) for line in OWN_FOLDER.sub(".", script.replace('"', "")).splitlines())
    return [line for line in lines if not IDLE_LINE.fullmatch(line)]
