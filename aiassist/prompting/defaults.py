"""The templates that ship. Each also says what one that stands in for it may use: whatever it uses itself."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.template import Template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from aiassist.prompting.data import EACH, Shape
from aiassist.prompting.fences import refuse_open_fences
from aiassist.prompting.reading import ALWAYS, Aliases, Inclusion, read
from aiassist.prompting.syntax import BrokenPrompt, compiled

FOLDER = Path(__file__).parent.with_name("prompts")
TITLE_LIMIT_CHARS = 200


@dataclass(frozen=True)
class Variable:
    name: str  # a list's items are under `NAME.*`
    fenced_chars: int | None  # None for numbers, truths and the site's own words


@dataclass(frozen=True)
class Default:
    name: str
    text: str
    shape: Shape = field(default_factory=Shape)
    includes: set[str] = field(default_factory=set)

    @property
    def variables(self) -> list[Variable]:
        return sorted(_variables(self.shape, ()), key=lambda variable: variable.name)

    def example(self) -> dict[str, Any]:
        """Facts in which each variable holds its own name."""
        return _example(self.shape, ()) if self.shape.parts else {}


def names() -> list[str]:
    return sorted(path.relative_to(FOLDER).as_posix().removesuffix(".txt") for path in FOLDER.rglob("*.txt"))


@functools.cache
def default_of(name: str) -> Default:
    default = Default(name, _text_of(name))
    _learn(default, name, ALWAYS)
    if name == "system" or "problem" in default.shape.parts:
        default.shape.at(("problem", "title")).limit_chars = TITLE_LIMIT_CHARS
        for key in ("id", "name"):
            default.shape.at(("language", key)).bare = True
    return default


@functools.lru_cache(256)
def checked(name: str, text: str) -> Template:
    """As it can include only what its default does, no template comes round to itself."""
    template, default = compiled(name, text), default_of(name)
    try:
        found = list(read(template.nodelist))
    except (RecursionError, OverflowError):
        raise BrokenPrompt(name, None, _("The template is nested too deeply, or has too large a number.")) from None
    for it in found:
        if isinstance(it, Inclusion) and it.name not in default.includes:
            offered = ", ".join(f"{other}.txt" for other in sorted(default.includes)) or pgettext(
                "can include", "nothing"
            )
            raise BrokenPrompt(
                name,
                it.line,
                _("This template can include {offered}, but not {name}.txt.").format(
                    offered=offered, name=it.name[:80]
                ),
            )
        if not isinstance(it, Inclusion) and not default.shape.has(it.path):
            shown = ".".join(it.path).removesuffix(f".{EACH}")[:80]
            reason = (
                _("{name} is not a list.").format(name=shown)
                if it.path[-1] == EACH
                else _("There is no variable {name} here.").format(name=shown)
            )
            raise BrokenPrompt(name, it.line, reason)
    refuse_open_fences(name, template)
    return template


def _text_of(name: str) -> str:
    return (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


def _learn(default: Default, name: str, aliases: Aliases) -> None:
    for it in read(compiled(name, _text_of(name)).nodelist, aliases):
        if isinstance(it, Inclusion):
            default.includes.add(it.name)
            _learn(default, it.name, it.aliases)
        else:
            shape = default.shape.at(it.path)
            shape.bare, shape.limit_chars = shape.bare or it.bare, max(shape.limit_chars, it.limit_chars)


def _variables(shape: Shape, path: tuple[str, ...]) -> Iterator[Variable]:
    for key, part in shape.parts.items():
        if part.parts:
            yield from _variables(part, (*path, key))
        else:
            fenced_chars = None if part.bare else part.limit_chars or None
            yield Variable(".".join((*path, key)), fenced_chars)


def _example(shape: Shape, path: tuple[str, ...]) -> Any:
    if EACH in shape.parts:
        return [_example(shape.parts[EACH], (*path, EACH))]
    return {key: _example(part, (*path, key)) for key, part in shape.parts.items()} or f"‹{'.'.join(path)}›"
