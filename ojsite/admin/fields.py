"""What the editor's forms share: boxes for code and numbers, and leaving alone what the teacher left alone."""

import re
from typing import Any

from django import forms


class ExactForm(forms.BaseForm):
    """A browser changes line ends and a field strips spaces. Neither is an edit, so the stored text stays."""

    use_required_attribute = False

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in self.cleaned_data:
            stored, widget = self.initial.get(name), self.fields[name].widget
            if isinstance(stored, str) and isinstance(widget, forms.Textarea | forms.TextInput):
                line_end = "\n" if isinstance(widget, forms.Textarea) else ""
                if len({re.sub("\r\n?|\n", line_end, text) for text in (stored, self[name].data or "")}) == 1:
                    self.cleaned_data[name] = stored
        return self.cleaned_data


class CodeField(forms.CharField):
    def __init__(self, rows: int, **options: Any) -> None:
        attrs = {"rows": rows, "class": "code", "spellcheck": "false", "autocapitalize": "off", "wrap": "off"}
        super().__init__(strip=False, required=False, widget=forms.Textarea(attrs), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NumberBox(forms.TextInput):
    """A browser posts nothing for a number input that it cannot read, which would drop the value in silence."""

    def format_value(self, value: Any) -> str | None:
        return str(value).removesuffix(".0") if isinstance(value, float) else super().format_value(value)


def in_stored_order(chosen: list[str], stored: Any) -> list[str]:
    """Tick boxes have no order, but a problem's version does."""
    return list(stored) if set(chosen) == set(stored) else chosen
