"""A problem's tests or programs, of which only those that the teacher opened have a form.

An inline formset would send every row to the browser and back. Here an untouched row is never posted, so it cannot be
changed by accident, and the size of a save does not grow with the problem.
"""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from ojsite.admin.fields import ExactForm
from problems.models import Problem


class RowForm(ExactForm, forms.ModelForm):
    kind: str  # the problem's name for these rows

    def __init__(self, key: str, data: QueryDict | None = None, **options: Any) -> None:
        """`key` is the row's id, or any other word for a new row."""
        super().__init__(data, prefix=f"{self.kind}-{key}", **options)
        self.key = key

    def is_blank(self) -> bool:
        """A form that was added and then left alone."""
        typed = (self[name].data for name in self.content_fields())
        return self.instance.pk is None and not any(typed)

    def content_fields(self) -> list[str]:
        raise NotImplementedError

    def complete(self) -> None:
        """Give the instance of a valid form the values that are not simply a field's."""
        raise NotImplementedError


class Rows:
    def __init__(self, form_class: type[RowForm], problem: Problem, data: QueryDict | None) -> None:
        self.form_class, self.problem, self.kind = form_class, problem, form_class.kind
        posted = data or QueryDict()
        self.saved = {str(row.pk): row for row in getattr(problem, self.kind).all()} if problem.pk else {}
        self.removed = self.saved.keys() & posted.getlist(f"remove_{self.kind}")
        self.forms = {key: form_class(key, data, instance=self.saved.get(key)) for key in posted.getlist(self.kind)}

    def offer(self, key: str, **initial: Any) -> None:
        self.forms[key] = self.form_class(key, initial=initial)

    def listed(self) -> Iterator[tuple[Any, RowForm | None, bool]]:
        """Each saved row, its form if that is open, and whether it is to be removed."""
        for key, row in self.saved.items():
            yield row, self.forms.get(key), key in self.removed

    def added(self) -> list[RowForm]:
        return [form for key, form in self.forms.items() if key not in self.saved]

    def pattern(self) -> RowForm:
        """What the page copies to add a row."""
        return self.form_class("__key__")

    def filled(self) -> list[RowForm]:
        return [form for key, form in self.forms.items() if key not in self.removed and not form.is_blank()]

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in self.filled())

    def completed(self) -> list[Any]:
        """All rows as they will be, once the forms are valid. Nothing is saved yet."""
        for form in self.filled():
            form.complete()
        kept = [row for key, row in self.saved.items() if key not in self.removed]
        return kept + [form.instance for form in self.filled() if form.key not in self.saved]

    def save(self) -> None:
        getattr(self.problem, self.kind).filter(pk__in=self.removed).delete()
        for form in self.filled():
            form.instance.problem = self.problem
            form.save()
