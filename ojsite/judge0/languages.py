"""Judge0's language ids. Those of several versions lead to the one that we have; Clang and Python 2 lead nowhere."""

from typing import Any

from judge import availability
from judge.engine.languages import LANGUAGES

# The first of each is the usual one.
IDS = {
    "python": (71, 92, 100, 109, 113),
    "pypy": (28,),
    "c": (50, 48, 49, 103),
    "cpp": (54, 52, 53, 105),
    "java": (62, 91),
    "javascript": (63, 102),
    "go": (60, 107),
    "rust": (73, 108),
}
OURS = {number: language for language, numbers in IDS.items() for number in numbers}


def offered_ids() -> list[int]:
    return [number for language in availability.offered_languages() for number in IDS.get(language.id, ())]


def named(number: int) -> dict[str, Any]:
    return {"id": number, "name": LANGUAGES[OURS[number]].name}
