"""Texts that are stored once, and read in any language.

Code tells findings apart by their English, and an experiment cannot be repeated for another reader: it costs a ration.
So rules and experiments import `phrase` as `_`. All else uses gettext, and is in the language of its request or job.
"""

from collections.abc import Callable
from typing import Any, Self

from django.utils.translation import gettext

Translate = Callable[[str], str]

CHINESE = "\u3400-\u9fff"  # its characters, for a pattern's brackets


class Phrase(str):
    """Its English, which can also be written in another language. What `str`'s own methods make of it cannot."""

    write: Callable[[Translate], str]

    def __new__(cls, write: Callable[[Translate], str]) -> Self:
        made = super().__new__(cls, write(str))
        made.write = write
        return made

    def __deepcopy__(self, memo: object) -> Self:
        return self


def phrase(template: str, /, *numbered: Any, **named: Any) -> Phrase:
    """Values may be phrases too."""

    def write(translate: Translate) -> str:
        values = {name: _written(value, translate) for name, value in named.items()}
        return translate(template).format(*numbered, **values) if numbered or named else translate(template)

    return Phrase(write)


def sentences(*parts: str) -> Phrase:
    return Phrase(lambda translate: run_together(*(_written(part, translate) for part in parts)))


def localized(text: str) -> str:
    """In the active language, if it is a phrase."""
    return _written(text, gettext)


def run_together(*parts: str) -> str:
    """Whole sentences, of which some may be empty. Chinese puts no space between them."""
    return "".join(part if part.endswith(tuple("。！？")) else f"{part} " for part in parts if part).removesuffix(" ")


def _written(value: Any, translate: Translate) -> Any:
    return value.write(translate) if isinstance(value, Phrase) else value
