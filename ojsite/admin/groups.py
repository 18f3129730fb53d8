"""A problem's groups of tests, as forms.

The page knows a group by a key, not by its name, so that its tests and the groups that need it follow a new name.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from ojsite.admin.fields import ExactForm, NumberBox, in_stored_order
from problems.models import Problem
from problems.packages.rules import MAX_GROUPS, Group

RULES = {
    "min": gettext_lazy("All or nothing"),
    "sum": gettext_lazy("A share for each test"),
    "max": gettext_lazy("The best test"),
}


def key_of(name: str) -> str:
    """The key of a saved group."""
    return hashlib.sha256(name.encode()).hexdigest()[:12] if name else ""


def group_named_in(test_name: str, groups: Iterable[str]) -> str:
    """The longest that the test's name starts with. The test g10 is not in the group g1."""
    fitting = (name for name in groups if re.match(rf"{re.escape(name)}(?!(?<=\d)\d)", test_name, re.IGNORECASE))
    return max(fitting, key=len, default="")


class GroupSelect(forms.Select):
    """Holds only the chosen group. The page lists the others, since they change as the teacher types."""

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs or {"data-groups": ""})  # its value is the name for choosing none

    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> Any:
        self.choices = [(key, "") for key in value]
        return super().optgroups(name, value, attrs)


class KeysField(forms.MultipleChoiceField):
    def valid_value(self, value: Any) -> bool:
        return True


class GroupForm(ExactForm, forms.Form):
    kind = "groups"

    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=200)
    points = forms.FloatField(label=pgettext_lazy("of a group", "Points"), min_value=0, max_value=1e9, widget=NumberBox)
    rule = forms.ChoiceField(label=gettext_lazy("Scoring"), choices=list(RULES.items()))
    needs = KeysField(required=False)
    time_limit_ms = forms.IntegerField(
        label=gettext_lazy("Own time limit (ms)"), required=False, min_value=100, max_value=60_000, widget=NumberBox
    )
    memory_limit_mb = forms.IntegerField(
        label=gettext_lazy("Own memory limit (MiB)"), required=False, min_value=8, max_value=4096, widget=NumberBox
    )

    def __init__(self, key: str, data: QueryDict | None = None, stored: Mapping[str, Any] | None = None) -> None:
        self.key, self.stored = key, stored
        initial = {**stored, "needs": list(map(key_of, stored.get("needs", ())))} if stored else {}
        super().__init__(data, prefix=f"groups-{key}", initial=initial)

    def is_blank(self) -> bool:
        return not (self.stored or self["name"].data or self["points"].data)

    def value(self, names: Mapping[str, str]) -> Mapping[str, Any]:
        needs = [names[key] for key in self.cleaned_data["needs"] if key in names]
        stored: dict[str, Any] = {"needs": [], **(self.stored or {})}
        typed: dict[str, Any] = self.cleaned_data | {"needs": in_stored_order(needs, stored["needs"])}
        # As it was stored, 30 is not 30.0 and a default may be left out. The version would tell the difference.
        return self.stored if self.stored and Group(**stored) == Group(**typed) else typed


class Groups:
    def __init__(self, problem: Problem, data: QueryDict | None) -> None:
        stored = {key_of(group["name"]): group for group in problem.groups}
        keys = stored if data is None else dict.fromkeys(data.getlist("groups"))
        self.forms = [GroupForm(key, data, stored.get(key)) for key in keys]

    def pattern(self) -> GroupForm:
        """What the page copies to add a group."""
        return GroupForm("__key__")

    def filled(self) -> list[GroupForm]:
        return [form for form in self.forms if not form.is_blank()]

    def is_valid(self) -> bool:
        for form in self.filled()[MAX_GROUPS:]:
            form.add_error("name", _("A problem may have {max_groups} groups.").format(max_groups=MAX_GROUPS))
        return all(form.is_valid() for form in self.filled())

    def names(self) -> dict[str, str]:
        """By key. A group that was removed has none."""
        return {form.key: form.cleaned_data["name"] for form in self.filled()}

    def value(self) -> list[Mapping[str, Any]]:
        names = self.names()
        return [form.value(names) for form in self.filled()]
