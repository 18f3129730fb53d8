"""What a problem says of each language: its time factor, its starter code and its hidden code."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from judge.engine.languages import LANGUAGES, Language
from ojsite.admin.fields import CodeField, ExactForm, NumberBox
from problems.models import Problem
from problems.packages.rules import MAX_FRAME_CHARS, Frame

PARTS = ("starter", "before", "after")


class LanguageForm(ExactForm, forms.Form):
    time_factor = forms.FloatField(
        label=gettext_lazy("Time factor"),
        required=False,
        min_value=0.1,
        max_value=20,
        widget=NumberBox,
        help_text=gettext_lazy("2 gives twice the time limit."),
    )
    starter = CodeField(6, label=gettext_lazy("Starter code"), max_length=MAX_FRAME_CHARS)
    before = CodeField(6, label=gettext_lazy("Hidden code before the student's"), max_length=MAX_FRAME_CHARS)
    after = CodeField(6, label=gettext_lazy("Hidden code after it"), max_length=MAX_FRAME_CHARS)

    def __init__(self, language: Language, problem: Problem, data: QueryDict | None) -> None:
        self.language = language
        initial = {"time_factor": problem.time_factors.get(language.id), **problem.frames.get(language.id, {})}
        super().__init__(data, prefix=f"language-{language.id}", initial=initial)

    def in_use(self) -> list[str]:
        factor, starter, before, after = (self[name].value() for name in ("time_factor", *PARTS))
        words = {
            _("time × {factor}").format(factor=factor): factor,
            _("starter code"): starter,
            _("hidden code"): before or after,
        }
        return [word for word, value in words.items() if value]


class Languages:
    def __init__(self, problem: Problem, data: QueryDict | None) -> None:
        self.problem = problem
        self.forms = [LanguageForm(language, problem, data) for language in LANGUAGES.values()]

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in self.forms)

    def in_use(self) -> bool:
        return any(form.in_use() for form in self.forms)

    def complete(self) -> None:
        """Only what differs is written, so that the rest stays exactly as it was stored."""
        factors, frames = self.problem.time_factors, self.problem.frames
        for form in self.forms:
            id, factor = form.language.id, form.cleaned_data["time_factor"]
            frame = {part: form.cleaned_data[part] for part in PARTS}
            if factor != factors.get(id):
                _put(factors, id, factor)
            if Frame(**frame) != Frame(**frames.get(id, {})):
                _put(frames, id, frame if any(text.strip() for text in frame.values()) else None)


def _put(settings: dict[str, Any], language_id: str, value: Any) -> None:
    if value is None:
        settings.pop(language_id, None)
    else:
        settings[language_id] = value
