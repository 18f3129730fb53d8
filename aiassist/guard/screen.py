"""From a source to its findings, in the calling thread."""

from aiassist.guard import python_walker, tree_walker
from aiassist.guard.findings import findings_of
from aiassist.guard.languages import c, go, java, javascript, python, rust
from aiassist.guard.reading import Budget, Reading
from judge.engine.screening import Screening

GRAMMARS = {
    "c": c.C,
    "cpp": c.CPP,
    "java": java.JAVA,
    "javascript": javascript.JAVASCRIPT,
    "go": go.GO,
    "rust": rust.RUST,
}


def screen(language: str, source: str, budget: Budget) -> Screening:
    if language in ("python", "pypy"):
        reading = Reading(python.LIBRARY, budget)
        python_walker.read(source, reading)
    else:
        reading = Reading(GRAMMARS[language].library, budget)
        tree_walker.read(source, GRAMMARS[language], reading)
    return Screening(findings_of(reading))
