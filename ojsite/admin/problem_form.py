"""The form of a problem's own fields, with its topics and newly uploaded files."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import Role, User
from judge.engine.languages import LANGUAGES
from ojsite.admin.fields import ExactForm, NumberBox, in_stored_order
from ojsite.admin.groups import GroupSelect
from ojsite.admin.pairing import paired
from ojsite.admin.topic_picker import TopicsField
from ojsite.admin.uploads import UploadsField
from ojsite.kinds import Kind, kind_of
from problems.models import Comparison, Problem, Test
from problems.packages.signature import EXAMPLE, parse_signature
from problems.statements import MAX_MARKDOWN_CHARS

STATEMENT_HINT = gettext_lazy(
    "Read two integers and print their sum.\n\n"
    "## Input\n\nOne line with $a$ and $b$, where $0 \\le a, b \\le 10^9$.\n\n"
    "## Output\n\nOne line with $a + b$."
)
LIMITS = ("time_limit_ms", "memory_limit_mb", "output_limit_mb")
TOLERANCES = ("absolute_tolerance", "relative_tolerance")
KINDS = {
    Kind.STANDARD: gettext_lazy("Input and output: a program reads and prints"),
    Kind.FUNCTION: gettext_lazy("Function: the student writes only a function"),
    Kind.INTERACTIVE: gettext_lazy("Interactive: the program talks to one of yours"),
}


class ProblemForm(ExactForm, forms.ModelForm):
    kind = forms.ChoiceField(
        label=gettext_lazy("Kind of problem"), choices=[(kind.value, name) for kind, name in KINDS.items()]
    )
    comparison = forms.ChoiceField(
        label=gettext_lazy("Comparison"), choices=[choice for choice in Comparison.choices if choice[0] != "interactor"]
    )
    languages = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    statement = forms.CharField(
        label=gettext_lazy("Statement"),
        strip=False,
        required=False,
        widget=forms.Textarea({"rows": 18, "class": "code", "placeholder": STATEMENT_HINT}),
        help_text=gettext_lazy("Markdown, with maths between $ or $$. Samples are added below it for you."),
    )
    editorial = forms.CharField(
        label=pgettext_lazy("body", "Text"),
        strip=False,
        required=False,
        widget=forms.Textarea({"rows": 10, "class": "code"}),
        help_text=gettext_lazy(
            "How to solve it, in Markdown. Students can open it wherever full solutions are allowed. "
            "It can show the statement's images, but every student can open those."
        ),
    )
    topics = TopicsField()
    images = UploadsField("attachment", multiple=True, label=gettext_lazy("Add images"))
    test_files = UploadsField("text", multiple=True, label=gettext_lazy("Upload test files"))
    test_files_group = forms.CharField(
        label=gettext_lazy("Group of the uploaded tests"),
        required=False,
        widget=GroupSelect({"data-groups": gettext_lazy("By their names")}),
        help_text=gettext_lazy("By name, small1.in goes into the group small."),
    )

    class Meta:
        model = Problem
        fields = [
            *("title", "slug", "statement", "editorial", "credit", "difficulty", "owner", *LIMITS),
            *("comparison", "case_sensitive", *TOLERANCES, "show_first_failing_test", "help_level"),
            *("signature", "stop_at_failure", "languages"),
        ]
        widgets = {
            **dict.fromkeys((*LIMITS, *TOLERANCES), NumberBox),
            "signature": forms.TextInput({"class": "code", "placeholder": EXAMPLE, "spellcheck": "false"}),
        }
        help_texts = {
            "signature": gettext_lazy(
                "As in Python, with int, float, bool, str, list[T], tuple[A, B], dict[K, V] and T | None."
            ),
            "stop_at_failure": gettext_lazy(
                "Skips the tests that can no longer change the score. Untick it to run them all."
            ),
        }

    def __init__(self, user: User, data: QueryDict | None, instance: Problem) -> None:
        super().__init__(data, instance=instance)
        self.initial["kind"] = kind_of(instance)
        names = {it.id: it.name for it in LANGUAGES.values()}
        names |= {id: id for id in instance.languages if id not in names}
        self.fields["languages"].choices = names.items()  # type: ignore[attr-defined]
        if self.instance.pk:
            self.initial["topics"] = list(self.instance.tags.values_list("topic", flat=True))
        if user.is_superuser:
            owners = User.objects.filter(Q(role=Role.TEACHER) | Q(is_superuser=True) | Q(pk=self.instance.owner_id))
            self.fields["owner"] = forms.ModelChoiceField(
                owners.order_by("username"), label=_("Owner"), required=False, empty_label=_("All teachers")
            )
        else:
            del self.fields["owner"]

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        if typed.get("kind") == Kind.INTERACTIVE:
            typed["comparison"] = Comparison.INTERACTOR
        if typed.get("kind") != Kind.FUNCTION:
            typed["signature"] = ""
        return typed

    def clean_signature(self) -> str:
        if self["kind"].data != Kind.FUNCTION:
            return ""
        try:
            return str(parse_signature(self.cleaned_data["signature"]))
        except ValueError as error:
            raise ValidationError(str(error)) from None

    def clean_languages(self) -> list[str]:
        return in_stored_order(self.cleaned_data["languages"], self.instance.languages)

    def clean_statement(self) -> str:
        return _markdown(self.cleaned_data["statement"])

    def clean_editorial(self) -> str:
        return markdown if (markdown := _markdown(self.cleaned_data["editorial"])).strip() else ""

    def clean_test_files(self) -> list[Test]:
        return paired(self.cleaned_data["test_files"])


def _markdown(typed: str) -> str:
    markdown = typed.replace("\r\n", "\n")
    if len(markdown) > MAX_MARKDOWN_CHARS:
        raise ValidationError(
            _("This has {count:,} characters; the limit is {max_markdown_chars:,}.").format(
                count=len(markdown), max_markdown_chars=MAX_MARKDOWN_CHARS
            )
        )
    return markdown
