"""The form of one test."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

from django import forms
from django.db.models import Max
from django.utils.translation import gettext_lazy, pgettext_lazy

from ojsite.admin.fields import CodeField, NumberBox
from ojsite.admin.groups import GroupSelect
from ojsite.admin.rows import RowForm
from ojsite.admin.uploads import UploadsField
from problems import store
from problems.models import Test
from problems.packages.signature import Signature
from problems.packages.values import MAX_TEXT_BYTES, faults_of_answer, faults_of_arguments
from problems.testdata import Preview, preview, store_test_text

EDITABLE_BYTES = 32 << 10
GLIMPSE_BYTES = 1024
SIDES = {"input": "in", "answer": "ans"}  # and the suffix of each one's file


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
        return cls(store.size_of(content_hash), preview(content_hash, limit_bytes))

    @property
    def on_one_line(self) -> str:
        return self.start.text.removesuffix("\n").replace("\n", " ↵ ")


class TestForm(RowForm):
    __test__ = False  # not for pytest to collect
    kind = "tests"

    input = CodeField(5, label=gettext_lazy("Input"))
    answer = CodeField(5, label=gettext_lazy("Expected output"))
    input_file = UploadsField("text", label=gettext_lazy("Use a file as the input"))
    answer_file = UploadsField("text", label=gettext_lazy("Use a file as the expected output"))
    group_key = forms.CharField(
        label=pgettext_lazy("of tests", "Group"), required=False, widget=GroupSelect
    )  # a saved test's is in the table

    class Meta:
        model = Test
        fields = ["name", "is_sample", "weight", "checker_args", "validator_args"]
        labels = {"is_sample": gettext_lazy("Sample: shown in the statement")}
        widgets = {"name": forms.TextInput({"placeholder": pgettext_lazy("field", "Optional")}), "weight": NumberBox}
        help_texts = {
            "weight": gettext_lazy("Its share of a group that gives a share for each test."),
            "checker_args": gettext_lazy(
                "Added to the checker's or the interactor's command line, unless it is testlib's."
            ),
            "validator_args": gettext_lazy("Added to each validator's command line."),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["weight"].required = False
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

    def clean_weight(self) -> float:
        return 1 if self.cleaned_data["weight"] is None else self.cleaned_data["weight"]

    def complete(self) -> None:
        for side in SIDES:
            setattr(self.instance, f"{side}_hash", self._new_hash(side))

    def check_against(self, signature: Signature, needs_answer: bool) -> None:
        """Mark what does not fit a function. Call `complete` first."""
        for side, faults_of in (("input", faults_of_arguments), ("answer", faults_of_answer)):
            with store.path(self._hash(side)).open("rb") as file:
                text = file.read(MAX_TEXT_BYTES + 1)
            for fault in faults_of(signature, text) if text.strip() or needs_answer or side == "input" else ():
                self.add_error(side if self._has_box(side) else f"{side}_file", fault)

    def save(self, commit: bool = True) -> Test:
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
        text = self.cleaned_data[side]
        if self.instance.pk and (not self._has_box(side) or text == self.initial[side]):
            return self._hash(side)
        return store_test_text(BytesIO(text.encode()))


def next_position(tests: Any) -> int:
    return tests.aggregate(last=Max("position", default=0))["last"] + 1
