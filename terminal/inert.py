"""Keep text from acting on the terminal. A program chooses its output, and a site everything that it sends."""

import sys
import unicodedata
from typing import Any


def inert(value: Any) -> Any:
    """Text, or JSON, with every control and invisible character spelt out."""
    if isinstance(value, str):
        return value if value.isprintable() else "".join(map(_shown, value.replace("\r\n", "\n")))
    if isinstance(value, list):
        return [inert(item) for item in value]
    if isinstance(value, dict):
        return {key: inert(item) for key, item in value.items()}
    return value


def _shown(character: str) -> str:
    if character.isprintable() or character in "\n\t" or unicodedata.category(character) == "Zs":
        return character
    return character.encode("unicode_escape").decode()


def tell(message: str) -> None:
    """For what is not the result, and so stays out of a pipe."""
    print(inert(message), file=sys.stderr)
