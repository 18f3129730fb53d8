"""The forms for writing and uploading documents. `aiassist.library.editing` checks and saves what they give."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import User
from aiassist.library import editing, files
from aiassist.models import Collection, Document
from aiassist.models.knowledge import MAX_BODY_CHARS
from contests.models import Course
from ojsite.admin.fields import ExactForm
from ojsite.admin.topic_picker import TopicsField

BODY_HINT = gettext_lazy(
    "Say in a sentence what this note is for.\n\n## A heading\n\n"
    "Search finds each part under its own heading. Maths goes between dollars: $O(n \\log n)$."
)


class _Placing(ExactForm, forms.Form):
    topics = TopicsField(help_text=gettext_lazy("The map, plans and explanations find a document by its topics."))
    course = forms.ModelChoiceField(
        Course.objects.none(),
        label=gettext_lazy("Who can read it"),
        required=False,
        empty_label=gettext_lazy("The whole site, and its visitors"),
    )
    published = forms.BooleanField(label=gettext_lazy("Published"), required=False, initial=True)

    def offer_courses(self, user: User, present: int | None = None) -> None:
        offered = Course.objects.filter(Q(pk__in=Course.objects.managed_by(user)) | Q(pk=present))
        self.fields["course"].queryset = offered  # type: ignore[attr-defined]


class DocumentForm(_Placing):
    title = Document._meta.get_field("title").formfield()
    category = Document._meta.get_field("category").formfield(
        help_text=gettext_lazy("If empty, that of its first topic.")
    )
    language = Document._meta.get_field("language").formfield(label=gettext_lazy("Written in"))
    body = forms.CharField(
        label=pgettext_lazy("body", "Text"),
        strip=False,
        widget=forms.Textarea({"rows": 24, "class": "code", "placeholder": BODY_HINT, "id": "id_statement"}),
        help_text=format_lazy(
            gettext_lazy(
                "Markdown, with maths between $ or $$, and no images. Up to {chars:,} characters, in {lines:,} lines."
            ),
            chars=MAX_BODY_CHARS,
            lines=editing.MOST_LINES,
        ),
    )
    source_url = Document._meta.get_field("source_url").formfield(widget=forms.TextInput, assume_scheme="https")
    credit = Document._meta.get_field("credit").formfield(label=gettext_lazy("Authors"))
    licence = Document._meta.get_field("licence").formfield()

    def __init__(self, user: User, data: Any, document: Document) -> None:
        super().__init__(data, initial={name: getattr(document, name) for name in self.base_fields})
        self.offer_courses(user, document.course_id)
        if document.collection != Collection.TEACHERS:
            for name in ("course", *editing.CREDITS):
                del self.fields[name]

    def clean_topics(self) -> list[str]:
        """The picker has no order, but the first topic is the main one."""
        chosen, stored = self.cleaned_data["topics"], self.initial["topics"]
        return list(dict.fromkeys([*(name for name in stored if name in chosen), *chosen]))


class _Files(forms.FileInput):
    allow_multiple_selected = True


class DocumentUploadForm(_Placing):
    files = forms.Field(  # type: ignore[assignment]
        widget=_Files({"accept": ",".join(files.SUFFIXES)}),
        label=gettext_lazy("Files"),
        help_text=format_lazy(
            gettext_lazy(
                "Up to {count} files in UTF-8, each of up to {size:,} KiB. "
                "The title comes from a file's front matter, its first heading or its name. "
                "Front matter may list topics."
            ),
            count=editing.MOST_FILES,
            size=files.FILE_LIMIT_KB,
        ),
    )

    def __init__(self, user: User, *sent: Any) -> None:
        super().__init__(*sent)
        self.offer_courses(user)
