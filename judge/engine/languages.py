"""The languages, as data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    id: str
    name: str


LANGUAGES = {
    id: Language(id, name)
    for id, name in {
        "python": "Python 3",
        "pypy": "PyPy 3",
        "c": "C",
        "cpp": "C++",
        "java": "Java",
        "javascript": "JavaScript",
        "go": "Go",
        "rust": "Rust",
    }.items()
}
