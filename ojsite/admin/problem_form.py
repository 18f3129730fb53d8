"""The form of a problem's own fields, with its topics and newly uploaded files."""

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import QueryDict

from accounts.models import Role, User
from ojsite.admin.pairing import paired
from ojsite.admin.uploads import UploadsField
from problems.models import Problem, Test
from problems.statements import MAX_MARKDOWN_CHARS
from problems.topics import TOPICS, with_descendants

STATEMENT_HINT = """Read two integers and print their sum.

## Input

One line with $a$ and $b$, where $0 \\le a, b \\le 10^9$.

## Output

One line with $a + b$."""
LIMITS = ("time_limit_ms", "memory_limit_mb", "output_limit_mb")
TOLERANCES = ("absolute_tolerance", "relative_tolerance")
TOPIC_GROUPS = [
    (category.name, [(name, name) for name in TOPICS if name in with_descendants(category.name)])
    for category in TOPICS.values()
    if category.parent is None
]


class ProblemForm(forms.ModelForm):
    use_required_attribute = False

    statement = forms.CharField(
        strip=False,
        required=False,
        widget=forms.Textarea({"rows": 18, "class": "code", "placeholder": STATEMENT_HINT}),
        help_text="Markdown, with maths between $ or $$. Samples are added below it for you.",
    )
    topics = forms.MultipleChoiceField(choices=TOPIC_GROUPS, required=False, widget=forms.CheckboxSelectMultiple)
    images = UploadsField("attachment", multiple=True, label="Add images")
    test_files = UploadsField("text", multiple=True, label="Upload test files")

    class Meta:
        model = Problem
        fields = [
            *("title", "slug", "statement", "credit", "difficulty", "owner", *LIMITS),
            *("comparison", "case_sensitive", *TOLERANCES, "show_first_failing_test", "help_level"),
        ]
        # A browser posts nothing for a number input that it cannot read, which would drop a tolerance in silence.
        widgets = dict.fromkeys((*LIMITS, *TOLERANCES), forms.TextInput)

    def __init__(self, user: User, data: QueryDict | None, instance: Problem) -> None:
        super().__init__(data, instance=instance)
        if self.instance.pk:
            self.initial["topics"] = list(self.instance.tags.values_list("topic", flat=True))
        if user.is_superuser:
            owners = User.objects.filter(Q(role=Role.TEACHER) | Q(is_superuser=True) | Q(pk=self.instance.owner_id))
            self.fields["owner"] = forms.ModelChoiceField(
                owners.order_by("username"), required=False, empty_label="All teachers"
            )
        else:
            del self.fields["owner"]

    def clean_statement(self) -> str:
        statement = self.cleaned_data["statement"].replace("\r\n", "\n")
        if len(statement) > MAX_MARKDOWN_CHARS:
            raise ValidationError(f"This has {len(statement):,} characters; the limit is {MAX_MARKDOWN_CHARS:,}.")
        return statement

    def clean_test_files(self) -> list[Test]:
        return paired(self.cleaned_data["test_files"])
