"""The form of one of a problem's programs."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy, pgettext_lazy

from judge import intake
from judge.engine.languages import LANGUAGES
from judge.engine.verdicts import VERDICT_NAMES, Verdict
from ojsite.admin.fields import CodeField, in_stored_order
from ojsite.admin.rows import RowForm
from ojsite.admin.uploads import Upload, UploadsField
from problems import validators
from problems.models import Program

EXPECTABLE = {
    **{
        it.value: gettext_lazy(VERDICT_NAMES[it])
        for it in (Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE)
    },
    "PARTIAL": gettext_lazy("Some of the points"),
}


class ProgramForm(RowForm):
    kind = "programs"

    language = forms.ChoiceField(label=gettext_lazy("Language"))
    expected_verdict = forms.ChoiceField(label=gettext_lazy("Should get"))
    other_verdicts = forms.MultipleChoiceField(
        label=gettext_lazy("Or any of these"), required=False, widget=forms.CheckboxSelectMultiple
    )
    source = CodeField(12, label=pgettext_lazy("of a program", "Source"))
    new_files = UploadsField(
        "file",
        multiple=True,
        label=gettext_lazy("Further files"),
        help_text=gettext_lazy("Headers and modules that it needs, such as testlib.h."),
    )
    removed_files = forms.MultipleChoiceField(required=False)

    class Meta:
        model = Program
        fields = ["name", "role", "language", "protocol", "source"]
        widgets = {"name": forms.TextInput({"placeholder": pgettext_lazy("field", "Optional")})}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._verdicts, self._files = self.instance.expected_verdict.split() or ["AC"], self.instance.files
        self.initial.update(expected_verdict=self._verdicts[0], other_verdicts=self._verdicts[1:])
        # What an import stored stays on offer, or opening the form would change it.
        self._offer("language", {it.id: it.name for it in LANGUAGES.values()}, [self.instance.language])
        self._offer("expected_verdict", EXPECTABLE, self._verdicts)
        self._offer("other_verdicts", EXPECTABLE, self._verdicts)
        self._offer("removed_files", {}, list(self._files))

    def content_fields(self) -> list[str]:
        return ["name", "source", "new_files"]

    def saved_files(self) -> list[Upload]:
        return [Upload("file", path, content_hash) for path, content_hash in self._files.items()]

    def clean_source(self) -> str:
        try:
            return intake.clean_source(self.cleaned_data["source"])
        except ValidationError as error:
            raise ValidationError(error.messages) from None

    def clean_new_files(self) -> dict[str, str]:
        """All the files that the program will have."""
        removed = self["removed_files"].data or ()
        files = {path: content_hash for path, content_hash in self._files.items() if path not in removed}
        files |= {upload.name: upload.content_hash for upload in self.cleaned_data["new_files"]}
        validators.files(files)
        return files

    def complete(self) -> None:
        verdicts = dict.fromkeys([self.cleaned_data["expected_verdict"], *self.cleaned_data["other_verdicts"]])
        self.instance.expected_verdict = " ".join(in_stored_order(list(verdicts), self._verdicts))
        self.instance.files = self.cleaned_data["new_files"]

    def _offer(self, field: str, names: dict[str, Any], stored: list[str]) -> None:
        choices = names | {value: value for value in stored if value and value not in names}
        self.fields[field].choices = choices.items()  # type: ignore[attr-defined]
