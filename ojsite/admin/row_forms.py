"""The forms of one test and of one program."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Max

from judge import intake
from judge.engine.languages import LANGUAGES
from judge.engine.verdicts import VERDICT_NAMES, Verdict
from ojsite.admin.rows import RowForm
from ojsite.admin.uploads import UploadsField
from problems import store
from problems.models import Program, Test
from problems.testdata import Preview, preview, store_test_text

EDITABLE_BYTES = 32 << 10
GLIMPSE_BYTES = 1024
SIDES = {"input": "in", "answer": "ans"}  # and the suffix of each one's file
EXPECTABLE = (Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE)


def code_field(rows: int, **options: Any) -> forms.CharField:
    attrs = {"rows": rows, "class": "code", "spellcheck": "false", "autocapitalize": "off", "wrap": "off"}
    return forms.CharField(strip=False, required=False, widget=forms.Textarea(attrs), **options)


def editable_text(content_hash: str) -> str | None:
    """None for data that is large, or that a browser would not give back as it was."""
    start = preview(content_hash, EDITABLE_BYTES)
    return None if start.truncated or {"\r", "\N{REPLACEMENT CHARACTER}"} & set(start.text) else start.text


@dataclass(frozen=True)
class Stored:
    """What is shown of an input or an answer that is not in a text box."""

    size_bytes: int
    start: Preview

    @classmethod
    def of(cls, content_hash: str, limit_bytes: int) -> "Stored":
        return cls(store.path(content_hash).stat().st_size, preview(content_hash, limit_bytes))

    @property
    def on_one_line(self) -> str:
        return self.start.text.removesuffix("\n").replace("\n", " ↵ ")


class TestForm(RowForm):
    __test__ = False  # not for pytest to collect
    kind = "tests"

    input = code_field(5, label="Input")
    answer = code_field(5, label="Expected output")
    input_file = UploadsField("text", label="Use a file as the input")
    answer_file = UploadsField("text", label="Use a file as the expected output")

    class Meta:
        model = Test
        fields = ["name", "is_sample"]
        labels = {"is_sample": "Sample: shown in the statement"}
        widgets = {"name": forms.TextInput({"placeholder": "Optional"})}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial.update({side: editable_text(self._hash(side)) for side in SIDES})

    def content_fields(self) -> list[str]:
        return ["name", *SIDES, *(f"{side}_file" for side in SIDES)]

    def sides(self) -> list[dict[str, Any]]:
        return [
            {"text": self[side], "file": self[f"{side}_file"], "suffix": suffix}
            | ({} if self._has_box(side) else {"stored": Stored.of(self._hash(side), GLIMPSE_BYTES)})
            for side, suffix in SIDES.items()
        ]

    def save(self, commit: bool = True) -> Test:
        for side in SIDES:
            setattr(self.instance, f"{side}_hash", self._new_hash(side))
        if self.instance.pk is None:
            self.instance.position = next_position(self.instance.problem.tests)
        return super().save(commit)

    def _hash(self, side: str) -> str:
        return getattr(self.instance, f"{side}_hash")

    def _has_box(self, side: str) -> bool:
        if self.instance.pk is None:
            return True
        return self.add_prefix(side) in self.data if self.is_bound else self.initial[side] is not None

    def _new_hash(self, side: str) -> str:
        if uploads := self.cleaned_data[f"{side}_file"]:
            return uploads[-1].content_hash
        text = self.cleaned_data[side].replace("\r\n", "\n")
        if self.instance.pk and (not self._has_box(side) or text == self.initial[side]):
            return self._hash(side)
        return store_test_text(BytesIO(text.encode()))


def next_position(tests: Any) -> int:
    return tests.aggregate(last=Max("position", default=0))["last"] + 1


class ProgramForm(RowForm):
    kind = "programs"

    language = forms.ChoiceField(choices=[(language.id, language.name) for language in LANGUAGES.values()])
    expected_verdict = forms.ChoiceField(
        label="Should get", choices=[(verdict.value, VERDICT_NAMES[verdict]) for verdict in EXPECTABLE]
    )
    source = code_field(12)

    class Meta:
        model = Program
        fields = ["name", "role", "language", "expected_verdict", "source"]
        widgets = {"name": forms.TextInput({"placeholder": "Optional"})}

    def content_fields(self) -> list[str]:
        return ["name", "source"]

    def clean_source(self) -> str:
        try:
            return intake.clean_source(self.cleaned_data["source"])
        except ValidationError as error:
            raise ValidationError(error.messages) from None
