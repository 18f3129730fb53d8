"""The forms of the pages of work. They check types; the actions check everything else."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from contests.models import Contest
from judge.engine.languages import LANGUAGES
from teaching.grades.students import Student
from teaching.work.rules import settings_of
from teaching.work.tasks import Pick, picks_of

SECTIONS = {
    pgettext_lazy("part of a form", "About"): ["title", "description"],
    pgettext_lazy("part of a form", "Times"): [
        "opens_at",
        "due_at",
        "duration_minutes",
        "late_hours",
        "late_percent",
        "freeze_minutes",
    ],
    pgettext_lazy("part of a form", "Scoring"): [
        "scoring",
        "penalty_minutes",
        "counting",
        "weight",
        "rated",
        "withholds_results",
    ],
    pgettext_lazy("part of a form", "Terms"): ["languages", "help_level", "practice", "published"],
}
LABELS: dict[str, Any] = {
    "title": gettext_lazy("Title"),
    "description": gettext_lazy("Description"),
    "duration_minutes": gettext_lazy("Personal clock (minutes)"),
    "late_hours": gettext_lazy("Late hours"),
    "freeze_minutes": gettext_lazy("Freeze (minutes)"),
    "scoring": pgettext_lazy("work", "Scoring"),
    "penalty_minutes": gettext_lazy("Penalty minutes"),
    "weight": gettext_lazy("Weight"),
    "rated": pgettext_lazy("contest", "Rated"),
    "published": gettext_lazy("Published"),
}
HELP_TEXTS: dict[str, Any] = {
    "freeze_minutes": gettext_lazy("The board stands still for this long before the end, until you reveal it."),
    "penalty_minutes": gettext_lazy("Under ICPC rules, for each wrong try before a solution."),
    "help_level": gettext_lazy("It holds for everyone on the site, until this closes."),
    "rated": gettext_lazy("It changes the ratings of those who take part."),
    "withholds_results": gettext_lazy("Students see no verdict or score until you release them."),
}


def time_field(label: str, **options: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=f"{label} ({timezone.get_current_timezone_name()})", widget=widget, **options)


class WorkForm(forms.Form):
    """It has only the settings of the work's kind."""

    def __init__(self, contest: Contest, data: QueryDict | None) -> None:
        names = settings_of(contest)
        super().__init__(data, initial={name: getattr(contest, name) for name in names})
        self.contest = contest
        # Not so an exam or a contest: one that opened by oversight would give its problems away.
        if contest.pk is None and contest.kind == Contest.Kind.HOMEWORK:
            self.initial["opens_at"] = timezone.now()
        self.fields = forms.fields_for_model(Contest, names, labels=LABELS, help_texts=HELP_TEXTS)
        self.fields["description"].widget.attrs["rows"] = 4
        self.fields["opens_at"] = time_field(_("Opens"))
        self.fields["due_at"] = time_field(_("Due") if contest.kind == Contest.Kind.HOMEWORK else _("Closes"))
        self.fields["languages"] = forms.MultipleChoiceField(
            label=_("Languages"),
            choices=[(it.id, it.name) for it in LANGUAGES.values()],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text=_("Tick none to allow all. Python includes PyPy."),
        )
        self.fields["tasks"] = forms.Field(required=False)  # holds the errors of the rows of problems

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(str(title), [self[it] for it in names if it in self.fields]) for title, names in SECTIONS.items()]

    def rows(self) -> list[tuple[str, Any]]:
        """Each problem's slug and points, as they were typed."""
        if isinstance(self.data, QueryDict):
            return list(zip(self.data.getlist("problem"), self.data.getlist("points"), strict=False))
        return [(pick.problem, f"{pick.points:.10g}") for pick in picks_of(self.contest)]

    def clean_tasks(self) -> list[Pick]:
        slugs, points = forms.SlugField(), forms.FloatField(error_messages={"required": _("Give each problem points.")})
        return [Pick(slugs.clean(slug), points.clean(typed)) for slug, typed in self.rows()]

    def clean(self) -> dict[str, Any]:
        # The fields show no seconds, and saving must not move a time that has some.
        for name in ("opens_at", "due_at"):
            before: datetime | None = self.initial[name]
            if before and self.cleaned_data.get(name) == before.replace(second=0, microsecond=0):
                self.cleaned_data[name] = before
        return self.cleaned_data


class ExtensionForm(forms.Form):
    def __init__(self, students: Iterable[Student], data: QueryDict | None) -> None:
        super().__init__(data)
        choices = [(it.id, f"{it.name} ({it.username})" if it.name else it.username) for it in students]
        self.fields = {
            "student": forms.TypedChoiceField(label=_("Student"), choices=[("", _("Choose…")), *choices], coerce=int),
            "due_at": time_field(
                _("New due time"), required=False, help_text=_("It does not lengthen a personal clock.")
            ),
            "extra_minutes": forms.IntegerField(
                label=_("Extra minutes"),
                min_value=0,
                required=False,
                help_text=_("Added to the due time, and to a personal clock."),
            ),
            "reason": forms.CharField(label=_("Reason"), help_text=_("Only staff see it.")),
        }

    def clean_extra_minutes(self) -> int:
        return self.cleaned_data["extra_minutes"] or 0


class MessageForm(forms.Form):
    """A question or an announcement."""

    problem = forms.ChoiceField(label=pgettext_lazy("clarification", "About"), required=False)
    text = forms.CharField(label=pgettext_lazy("clarification", "Text"), widget=forms.Textarea({"rows": 3}))

    def __init__(self, tasks: list[tuple[str, str]], data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["problem"].choices = [("", _("In general")), *tasks]  # type: ignore[attr-defined]


class AnswerForm(forms.Form):
    answer = forms.CharField()
    public = forms.BooleanField(required=False)
