"""What an explanation says, whoever wrote it."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from accounts.locales import active_locale, in_each_locale
from aiassist.llm.replies import storable_text
from aiassist.wording import localized

_TEXTS = ("message", "hint", "proof")


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


class Origin(StrEnum):
    RULES = "rules"
    EXPERIMENT = "experiment"
    MODEL = "model"


class Proving(StrEnum):
    """What became of the model's own fix."""

    NONE = ""  # there was nothing to prove
    PENDING = "pending"
    PROVED = "proved"
    NO_FIX = "no_fix"
    TOO_LARGE = "too_large"
    FAILED = "failed"
    NOT_NEEDED = "not_needed"
    RATIONED = "rationed"
    UNJUDGED = "unjudged"
    CHANGED = "changed"


@dataclass(frozen=True)
class Issue:
    message: str
    hint: str = ""
    line: int | None = None
    severity: Severity = Severity.ERROR
    proved: bool = False  # only the judge's runs may set this
    origin: Origin = Origin.RULES
    proof: str = ""  # what proved it


@dataclass(frozen=True)
class Diagnosis:
    summary: str
    issues: tuple[Issue, ...] = ()

    def fields(self) -> dict[str, Any]:
        return {"summary": localized(self.summary), "issues": [stored_issue(asdict(issue)) for issue in self.issues]}


def stored_issue(issue: dict[str, Any]) -> dict[str, Any]:
    """Its phrases stay English, and go into `translations` in the site's other languages."""

    def reworded() -> dict[str, str]:
        return {name: storable_text(text) for name in _TEXTS if (text := localized(issue[name])) != issue[name]}

    translations = {locale: texts for locale, texts in in_each_locale(reworded).items() if texts}
    return issue | {name: storable_text(issue[name]) for name in _TEXTS} | {"translations": translations}


def shown_issue(stored: dict[str, Any]) -> dict[str, Any]:
    """In the active language, apart from a model's words."""
    return stored | stored.get("translations", {}).get(active_locale(), {})
