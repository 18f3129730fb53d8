"""Check what staff type, once for pages and for the API."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from judge.intake import clean_text

LABELS = {
    "answer": pgettext_lazy("clarification", "Answer"),
    "grounds": gettext_lazy("Grounds"),
    "line": pgettext_lazy("on code", "Line"),
    "override": pgettext_lazy("field", "Override"),
    "points": pgettext_lazy("work", "Points"),
    "question": pgettext_lazy("clarification", "Question"),
    "reason": gettext_lazy("Reason"),
    "submissions": gettext_lazy("Submissions"),
    "task": pgettext_lazy("field", "Task"),
    "text": pgettext_lazy("clarification", "Text"),
    "words": pgettext_lazy("field", "Words"),
}


def checked(name: str, field: forms.Field, value: Any) -> Any:
    try:
        return field.clean(value)
    except ValidationError as error:
        told = [_("{label}: {message}").format(label=LABELS[name], message=it) for it in error.messages]
        raise ValidationError({name: told}) from None


def checked_text(name: str, text: str, max_length: int) -> str:
    """Not empty. The first line keeps its indent, as it may be code."""
    text = checked(name, forms.CharField(strip=False, max_length=max_length), text.replace("\r\n", "\n").rstrip())
    return clean_text(text, name, limit_kb=max_length).lstrip("\n")
