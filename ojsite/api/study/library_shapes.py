"""Documents, what a search finds, and citations."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from aiassist.library import browsing, editing, files
from aiassist.models import Document
from contests.models import Course
from judge.engine.languages import LANGUAGES
from ojsite.api.inputs import ProblemField


class _CourseField(serializers.IntegerField):
    def __init__(self) -> None:
        about = "Only its members can read the document. Null for the whole site."
        super().__init__(min_value=1, max_value=2**63 - 1, required=False, allow_null=True, help_text=about)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if not (pk := super().run_validation(data)):
            return None
        if course := Course.objects.visible_to(self.context["request"].user).filter(pk=pk).first():
            return course
        raise serializers.ValidationError(_("There is no course {id}.").format(id=pk))

    def get_attribute(self, instance: Any) -> int | None:
        return instance.course_id


def _topics_field() -> serializers.ListField:
    about = "Names or aliases from `topics/`. The first is the main one."
    return serializers.ListField(
        child=serializers.CharField(max_length=80), required=False, max_length=editing.MOST_TOPICS, help_text=about
    )


class ListedDocumentSerializer(serializers.ModelSerializer):
    topics = _topics_field()
    course = _CourseField()

    class Meta:
        model = Document
        fields = ["id", *(name for name in editing.EDITABLE if name != "body"), *editing.CREDITS]
        fields += ["collection", "updated_at"]
        read_only_fields = ["collection"]


class DocumentSerializer(ListedDocumentSerializer):
    translations = serializers.SerializerMethodField(help_text="The ids of the same note in other languages.")

    class Meta(ListedDocumentSerializer.Meta):
        fields = [*ListedDocumentSerializer.Meta.fields, "body", "translations"]
        extra_kwargs = {"body": {"trim_whitespace": False}}

    def get_translations(self, document: Document) -> list[int]:
        return [other.pk for other in browsing.translations_of(self.context["request"].user, document)]


@extend_schema_field({"type": "string", "format": "binary"})
class _FileField(serializers.FileField):
    pass


class DocumentUploadInput(serializers.Serializer):
    files = serializers.ListField(
        child=_FileField(allow_empty_file=True),
        help_text=f"Up to {editing.MOST_FILES}, each of up to {files.FILE_LIMIT_KB:,} KiB.",
    )
    topics = _topics_field()
    course = _CourseField()
    published = serializers.BooleanField(default=True)


class KnowledgeQuery(serializers.Serializer):
    q = serializers.CharField(max_length=browsing.QUERY_LIMIT_CHARS, help_text="In English or Chinese.")
    problem = ProblemField(required=False, help_text="Favours the topics of the problem with this slug.")
    language = serializers.ChoiceField(list(LANGUAGES), required=False, help_text="Favours this programming language.")
    limit = serializers.IntegerField(min_value=1, max_value=browsing.MOST_HITS, required=False)


class CitationSerializer(serializers.Serializer):
    document = serializers.IntegerField(allow_null=True, help_text="Its id in `documents/`.")
    problem = serializers.CharField(allow_null=True, help_text="For an editorial, its problem's slug.")
    title = serializers.CharField()
    heading = serializers.CharField()
    url = serializers.CharField(help_text="The page on this site, at that heading.")
    category = serializers.CharField()
    collection = serializers.CharField()
    source_url = serializers.CharField()
    licence = serializers.CharField()
    credit = serializers.CharField()


class ExplainingCitationSerializer(CitationSerializer):
    why = serializers.CharField()
    used = serializers.BooleanField(help_text="Whether the model says that it drew on this.")


class ExcerptPieceSerializer(serializers.Serializer):
    text = serializers.CharField()
    matches = serializers.BooleanField(help_text="Whether it is a word of the query.")
    is_maths = serializers.BooleanField(help_text="Whether it is TeX.")


class KnowledgeHitSerializer(CitationSerializer):
    topics = serializers.ListField(child=serializers.CharField())
    score = serializers.FloatField()
    excerpt = ExcerptPieceSerializer(many=True, help_text="Empty for an editorial that you have not opened.")


class KnowledgeFoundSerializer(serializers.Serializer):
    results = KnowledgeHitSerializer(many=True)
    notice = serializers.CharField(help_text="Says that the embedding model failed, and only keywords were used.")
