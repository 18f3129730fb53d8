"""Which text stands for a template: the teacher's, the site's, a file of the operator's, or the default."""

import logging
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import F, Q
from django.template import Template

from aiassist.models import Prompt
from aiassist.prompting.data import EDGE, plain, with_fences_apart
from aiassist.prompting.defaults import checked, default_of, names
from aiassist.prompting.syntax import TEMPLATE_LIMIT_CHARS, Run
from judge.remote.fitness import FITNESS

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Override:
    name: str
    text: str
    origin: str  # "own", "site" or "file"
    owner_id: int | None = None

    def __str__(self) -> str:
        return f"{self.name} ({f'of user {self.owner_id}' if self.owner_id else self.origin})"


class Layers:
    def __init__(self, overrides: list[Override]) -> None:
        self.overrides = overrides  # the strongest first

    def top(self, name: str) -> Override | None:
        return next((override for override in self.overrides if override.name == name), None)

    def text_of(self, name: str) -> str:
        return (self.top(name) or default_of(name)).text

    def drop(self, name: str) -> Override | None:
        """The one to blame for a failure in `name`. A default fails only through one that includes it too often."""
        includers = (override for override in self.overrides if name in default_of(override.name).includes)
        if blamed := self.top(name) or next(includers, None) or next(iter(self.overrides), None):
            self.overrides.remove(blamed)
        return blamed

    def render(self, name: str, facts: dict[str, Any]) -> str:
        default = default_of(name)
        data = plain(facts, default.shape)
        prompt = with_fences_apart(Run(self._template_of).render(name, data if isinstance(data, dict) else {})).strip()
        # Fences mean nothing to a model that is not told of them, so that line is not a teacher's to leave out.
        if name == "system" and (rule := default.text.strip().split("\n")[-1]) not in prompt:
            return f"{prompt}\n{rule}"
        return prompt

    def _template_of(self, name: str) -> Template:
        return checked(name, self.text_of(name))


def layers_for(owner_id: int | None) -> Layers:
    known = names()
    rows = Prompt.objects.filter(Q(owner=None) | Q(owner=owner_id, owner__is_staff=True), name__in=known)
    stored = [
        Override(row.name, row.text, "own" if row.owner_id else "site", row.owner_id)
        for row in rows.order_by(F("owner").asc(nulls_last=True))
    ]
    return Layers(stored + [Override(name, text, "file") for name, text in file_texts().items() if name in known])


def file_texts() -> dict[str, str]:
    """By name. A worker on another machine has the site's, so that a prompt is the same wherever its job runs."""
    if FITNESS.files:
        return FITNESS.files.site.prompts
    return {name: text for name in names() if (text := _file_text(name)).strip()}


def _file_text(name: str) -> str:
    try:
        with (path := settings.OJ_PROMPT_DIR / f"{name}.txt").open(encoding="utf-8-sig") as file:
            text = file.read(TEMPLATE_LIMIT_CHARS + 1)
        if EDGE in text:
            raise ValueError("it holds NUL characters")
    except FileNotFoundError:
        return ""
    except (OSError, ValueError) as error:
        log.warning("The prompt %s cannot be read as UTF-8 text, so the default is used: %s", path, error)
        return ""
    return text
