"""The forms about a course and its people. They check types; the actions check everything else."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy, pgettext_lazy

from contests import courses, enrolling
from contests.models import Course, Membership
from contests.rosters.tables import ENCODINGS, MAX_BYTES

LABELS: dict[str, Any] = {
    "term": pgettext_lazy("course", "Term"),
    "description": gettext_lazy("Description"),
    "archived": gettext_lazy("Archived: its work can be read, but no longer handed in"),
    "role": gettext_lazy("Role"),
    "section": pgettext_lazy("course", "Section"),
}
NAMES = {Course: pgettext_lazy("of a course", "Name"), Membership: pgettext_lazy("of a person", "Name")}
LOOKS: dict[str, Any] = {"widgets": {"description": forms.Textarea({"rows": 6})}, "help_texts": {"archived": ""}}


def _form(name: str, model: Any, fields: tuple[str, ...], **extra: forms.Field) -> type[forms.Form]:
    """With a model's fields, but not a ModelForm, which would change the row behind the action's back."""
    labels: dict[str, Any] = LABELS | {"name": NAMES[model]}
    return type(name, (forms.Form,), extra | forms.fields_for_model(model, list(fields), labels=labels, **LOOKS))


CourseForm = _form("CourseForm", Course, courses.EDITABLE)
NewCourseForm = _form("NewCourseForm", Course, ("name", "term", "description"))
MemberForm = _form("MemberForm", Membership, enrolling.EDITABLE)
NewMemberForm = _form(
    "NewMemberForm", Membership, ("role",), username=forms.CharField(label=gettext_lazy("Username"), max_length=150)
)


class CopyForm(forms.Form):
    name = forms.CharField(label=NAMES[Course], max_length=200)
    term = forms.CharField(label=LABELS["term"], max_length=80, required=False)
    first_day = forms.DateField(
        label=gettext_lazy("The first work opens on"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Join code"),
        max_length=200,
        help_text=gettext_lazy("Letter case, spaces and dashes do not matter."),
        widget=forms.TextInput({"autocomplete": "off", "autofocus": True}),
    )


class RosterForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("File"),
        required=False,
        allow_empty_file=True,
        help_text=format_lazy(
            gettext_lazy("CSV or XLSX as your school exports it, up to {size} MiB."), size=MAX_BYTES >> 20
        ),
    )
    text = forms.CharField(
        label=gettext_lazy("Or paste its rows"),
        required=False,
        strip=False,
        help_text=gettext_lazy("Each student needs a student ID, an email address or a username."),
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    encoding = forms.ChoiceField(
        label=gettext_lazy("Encoding of a CSV file"), choices=list(ENCODINGS.items()), required=False
    )
    sheet = forms.CharField(
        label=gettext_lazy("Sheet of an XLSX file"), required=False, help_text=gettext_lazy("Empty for all of them.")
    )
